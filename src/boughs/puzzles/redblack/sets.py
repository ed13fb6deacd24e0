"""Sets of up to 128 branches, for the kernel: vectors of two words, with `&`, `|`, `^` and `~`."""

from boughs.native import language as k
from boughs.native import vectors as v
from boughs.native.buffers import U64, Buffer
from boughs.native.vectors import Vector
from boughs.puzzles.redblack.layout import SET_WORDS

Set = v.Shape(U64, SET_WORDS)


@k.inline
def read(words: Buffer, number: int) -> Vector:
    """One of a row of sets."""
    return v.load(Set, words, SET_WORDS * number)


@k.inline
def only(place: int) -> Vector:
    return v.select(v.lane_numbers(Set) == place >> 6, v.splat(Set, 1 << (place & 63)), 0)


@k.inline
def some(branches: Vector) -> bool:
    return v.bits(branches != 0) != 0


@k.inline
def same(branches: Vector, others: Vector) -> bool:
    return not some(branches ^ others)


@k.inline
def count(branches: Vector) -> int:
    return k.popcount(v.lane(branches, 0)) + k.popcount(v.lane(branches, 1))


@k.inline
def pop(branches: Vector) -> tuple[int, Vector]:
    """The first branch of a set, and the others."""
    low = v.lane(branches, 0)
    place = k.lowest_bit(low) if low else 64 + k.lowest_bit(v.lane(branches, 1))
    return place, branches ^ only(place)


@k.inline
def total(byte_sums: Buffer, branches: Vector) -> int:
    """The sum over a set, from a table of 256 sums for each of its bytes."""
    low, high = v.lane(branches, 0), v.lane(branches, 1)
    return _word_total(byte_sums, low) + _word_total(byte_sums + 8 * 256, high)


@k.inline
def _word_total(byte_sums: Buffer, word: int) -> int:
    if not word:
        return 0
    found = 0
    for byte in range(8):
        found += byte_sums[byte << 8 | word >> 8 * byte & 0xFF]
    return found
