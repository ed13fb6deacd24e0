"""Input as it arrives: bytes from a file, a pipe or a string, read as numbered lines."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from boughs.core.errors import InputError

BLOCK = 1 << 18
LONGEST_LINE = 1 << 24
GZIP_MARK = b"\x1f\x8b"
WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Compressed data may grow more than this many times only for a short stretch. Puzzle files stay far
# below; a bomb, at about 1,000 times, does not.
MOST_EXPANSION = 400
LONGEST_DENSE_STRETCH = 1 << 27

Listener = Callable[[str], None]


class Line(NamedTuple):
    """A line without its ending. Spaces are kept: in some forms they are cells."""

    number: int
    text: str


class Source:
    """One input, read once. Compression, UTF-16, byte-order marks and CRLF go no further.

    `listener` hears the reader's remarks, such as which form it recognised.
    """

    def __init__(
        self, stream: BinaryIO, name: str | None = None, listener: Listener | None = None
    ) -> None:
        self.name = name
        self._listener = listener
        self.bytes_read = self.lines_read = 0
        self._bytes = _decompressed(self._read(stream))
        self._ahead = b""

    @classmethod
    def of(cls, text: str | bytes, name: str | None = None) -> "Source":
        data = text.encode(errors="replace") if isinstance(text, str) else text
        return cls(io.BytesIO(data), name)

    @property
    def suffix(self) -> str:
        """The file's ending in lower case, `.gz` aside: `.rle`, or nothing."""
        ending = re.search(r"(\.\w+)?$", (self.name or "").lower().removesuffix(".gz"))
        return ending[0] if ending else ""

    def note(self, remark: str, line: int | None = None) -> None:
        """Tell the user something that is no error."""
        if self._listener:
            self._listener(str(InputError(remark, line, self.name)))

    def peek(self, size: int) -> bytes:
        """The first bytes, as they are in the file, left in place for the next reader."""
        self._ahead, _ = _gather(self._bytes, size, self._ahead)
        return self._ahead[:size]

    def whole(self, most: int) -> bytes:
        """All the bytes as they are, for a form that cannot be read in order."""
        data = self.peek(most + 1)
        if len(data) > most:
            raise InputError(f"the file is too large; this form may have {most:,} bytes at most")
        return data

    def blocks(self) -> Iterator[tuple[int, bytes]]:
        """Runs of whole lines, each ending in a plain newline, with the number of the first."""
        number, rest = 1, b""
        for data in _narrowed(_after(self._ahead, self._bytes)):
            data = rest + data
            # A last carriage return waits for the newline that may follow it.
            end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
            block, rest = _plain_endings(data[:end]), data[end:]
            if block:
                self.lines_read += len(block) - len(block.replace(b"\n", b""))  # beats `count`
                yield number, block
                number = self.lines_read + 1
            if len(rest) > LONGEST_LINE:
                raise InputError(f"the line is longer than {LONGEST_LINE:,} bytes", number)
        if rest := rest.rstrip(b"\x1a"):  # old editors end a file with Ctrl-Z
            yield number, rest.removesuffix(b"\r") + b"\n"

    def lines(self) -> Iterator[Line]:
        for number, block in self.blocks():
            yield from split_lines(block, number)

    def _read(self, stream: BinaryIO) -> Iterator[bytes]:
        read = getattr(stream, "read1", stream.read)  # from a pipe, take what has come so far
        try:
            while data := read(BLOCK):
                self.bytes_read += len(data)
                yield data
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror or error}") from error


def split_lines(block: bytes, first: int) -> Iterator[Line]:
    """The lines of one of `Source.blocks`, decoded."""
    for number, data in enumerate(block.split(b"\n")[:-1], first):
        yield Line(number, _decode(data))


def _decode(data: bytes) -> str:
    """UTF-8, else the Chinese GB18030, else Latin-1, which accepts any bytes."""
    for encoding in ("utf-8", "gb18030"):
        try:
            return data.decode(encoding).lstrip("\ufeff")  # files joined by `cat` keep their marks
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def _plain_endings(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def _after(head: bytes, pieces: Iterator[bytes]) -> Iterator[bytes]:
    yield head
    yield from pieces


def _gather(pieces: Iterator[bytes], size: int, head: bytes = b"") -> tuple[bytes, Iterator[bytes]]:
    """At least `size` bytes, if there are so many, and the pieces that follow them."""
    gathered = bytearray(head)
    while len(gathered) < size and (piece := next(pieces, None)) is not None:
        gathered += piece
    return bytes(gathered), pieces


def _decompressed(pieces: Iterator[bytes]) -> Iterator[bytes]:
    head, pieces = _gather(pieces, len(GZIP_MARK))
    whole = _after(head, pieces)
    yield from _unless_a_bomb(_gunzipped(whole)) if head.startswith(GZIP_MARK) else whole


def _unless_a_bomb(pieces: Iterator[tuple[bytes, int]]) -> Iterator[bytes]:
    """A dense stretch is held back until it ends, so that no reader spends minutes on a bomb."""
    held: list[bytes] = []
    size = packed_size = 0
    for data, packed in pieces:
        held.append(data)
        size, packed_size = size + len(data), packed_size + packed
        if size <= MOST_EXPANSION * packed_size:
            yield from held
            held, size, packed_size = [], 0, 0
        elif size > LONGEST_DENSE_STRETCH:
            raise InputError(f"the gzip data grows over {MOST_EXPANSION} times; unpack it first")
    yield from held


def _gunzipped(pieces: Iterator[bytes]) -> Iterator[tuple[bytes, int]]:
    """The data in pieces, each with the number of bytes that it came from."""
    import zlib

    member = zlib.decompressobj(wbits=31)
    for packed in pieces:
        while packed := packed.lstrip(b"\0") if member.eof else packed:
            if member.eof:
                member = zlib.decompressobj(wbits=31)
            try:
                data = member.decompress(packed, BLOCK)
            except zlib.error as error:
                raise InputError(f"the gzip data is damaged ({error})") from error
            rest = member.unused_data if member.eof else member.unconsumed_tail
            yield data, len(packed) - len(rest)
            packed = rest
    if not member.eof:
        raise InputError("the gzip data is cut short")


def _narrowed(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """The text with its byte-order mark dropped, and as UTF-8 if it was wider."""
    head, pieces = _gather(pieces, 4)
    encoding = next((name for mark, name in WIDE_MARKS.items() if head.startswith(mark)), None)
    if not encoding:
        yield from _after(head.removeprefix(codecs.BOM_UTF8), pieces)
        return
    for text in codecs.iterdecode(_after(head, pieces), encoding, errors="replace"):
        yield text.encode()
