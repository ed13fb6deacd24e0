"""The kernel's table of bounds, by position.

A bucket has two entries. The first keeps what took most work to find, and the second
what came last.

    +---------------------+-------+------+----------------------+
    | key: standing, turn | least | most | nodes << 7, best cut |
    +---------------------+-------+------+----------------------+
"""

from boughs.native import language as k
from boughs.native import vectors as v
from boughs.native.buffers import I64
from boughs.native.vectors import Vector
from boughs.puzzles.redblack import sets
from boughs.puzzles.redblack.layout import (
    BLACK,
    BUCKET_WORDS,
    ENTRY_WORDS,
    MOST_BRANCHES,
    SET_WORDS,
    Search,
)

KEY = 0
LEAST, MOST, NOTES = range(SET_WORDS, ENTRY_WORDS)

PLACE_BITS = 7
PLACE_MASK = (1 << PLACE_BITS) - 1
PASS = MOST_BRANCHES
"""In place of a cut. Nothing falls with it, and it weighs nothing."""
GOLDEN_RATIO = -0x61C8864680B583EB


@k.inline
def key_for(standing: Vector, turn: int) -> Vector:
    return standing | sets.only(PASS) if turn == BLACK else standing


@k.inline
def key_of(entry: I64) -> Vector:
    return sets.read(entry, 0)


@k.inline
def bucket_of(work: Search, key: Vector) -> I64:
    high = v.lane(key, 1) * GOLDEN_RATIO
    mixed = (v.lane(key, 0) ^ high ^ k.shift_right(high, 32)) * GOLDEN_RATIO
    return work.table + k.shift_right(mixed, 64 - work.table_bits) * BUCKET_WORDS


@k.inline
def store(work: Search, entry: I64) -> None:
    slot = bucket_of(work, key_of(entry))
    if not sets.same(key_of(slot), key_of(entry)):
        if entry[NOTES] < slot[NOTES]:
            slot = slot + ENTRY_WORDS
        else:
            _copy(slot, slot + ENTRY_WORDS)
    _copy(entry, slot)


@k.inline
def _copy(entry: I64, slot: I64) -> None:
    for word in range(ENTRY_WORDS):
        slot[word] = entry[word]
