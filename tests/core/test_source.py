import gzip
import io
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boughs import InputError
from boughs.core import source
from boughs.core.source import Source


class Trickle(io.BytesIO):
    """A pipe that gives one byte at a time."""

    def read1(self, size):
        return self.read(1)


def texts(data, stream=io.BytesIO):
    return [line.text for line in Source(stream(data)).lines()]


@given(
    st.lists(st.text("ab 1.数é", min_size=1), max_size=6),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from([bytes, gzip.compress]),
    st.sampled_from([io.BytesIO, Trickle]),
    st.booleans(),
)
def test_lines_survive_any_ending_encoding_and_packing(lines, ending, encoding, pack, stream, ends):
    text = ending.join(lines) + ending * (ends and bool(lines))
    assert texts(pack(text.encode(encoding)), stream) == lines


def test_other_encodings_and_joined_archives_are_read():
    assert texts("数独\n".encode("gbk") + b"caf\xe9\n") == ["数独", "café"]
    assert texts(gzip.compress(b"a\n") + gzip.compress(b"b\n")) == ["a", "b"]


def test_lines_are_numbered_across_blocks():
    lines = list(Source.of("some words\n" * 100_000).lines())
    assert [line.number for line in lines] == list(range(1, 100_001))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b"1\n" * 1000)[:-9], "cut short"),
        (b"\x1f\x8b" + b"nonsense" * 5, "damaged"),
        (b"1" * (source.LONGEST_LINE + source.BLOCK), "longer than"),
    ],
    ids=["truncated", "damaged", "endless line"],
)
def test_broken_input_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        texts(data)


@pytest.mark.parametrize("before", [b"", Random(0).randbytes(100_000).hex().encode()], ids=len)
def test_a_compression_bomb_is_refused_before_a_reader_gets_it(before):
    source = Source.of(gzip.compress(before) + gzip.compress(b"\n" * (1 << 24)) * 600)
    with pytest.raises(InputError, match="grows"):
        for _ in source.blocks():
            assert source.lines_read < 1 << 20


def test_a_short_stretch_of_dense_data_is_read_whole():
    data = b"\n" * (1 << 22) + Random(0).randbytes(100_000).hex().encode() + b"\n" * (1 << 22)
    assert b"".join(block for _, block in Source.of(gzip.compress(data)).blocks()) == data
