"""Users' files: opening what is read, and replacing what is written only once it is whole."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from boughs.core.errors import InputError
from boughs.core.source import Listener, Source


@contextmanager
def reading(path: str, listener: Listener | None = None) -> Iterator[Source]:
    """The named file, or standard input for `-`."""
    if path == "-":
        yield Source(sys.stdin.buffer, "<stdin>", listener)
        return
    with _open(path, "rb", "cannot be read") as stream:
        yield Source(stream, path, listener)


@contextmanager
def writing(path: str | None) -> Iterator[BinaryIO]:
    """Standard output, or a draft that takes the file's place if the block ends well."""
    if path in (None, "-"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    assert path is not None
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
        with _open(path, "wb", "cannot be written") as stream:
            yield stream
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.part"
    try:
        with _open(draft, "xb", "cannot be written", shown=path) as stream:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _open(path: str, mode: str, failure: str, shown: str | None = None) -> BinaryIO:
    try:
        return open(path, mode)  # type: ignore[return-value]
    except OSError as error:
        raise InputError(f"{failure}: {error.strerror}", file=shown or path) from error
