"""The switching game, with one choice of flips in each vector lane.

    flips        | high bits, the same in all lanes | lane (6 bits) |
    differences  for each value of a line's low 6 bits: how many differ from each lane's

A line has `lit` cells lit, by those two parts together, and leaves `min(lit, switches - lit)`.
"""

from boughs.native import language as k
from boughs.native import vectors as v
from boughs.native.buffers import U8, U16
from boughs.puzzles.inverso.switching_layout import LANE_BITS, LANES, Search

Line = v.Shape(U8, LANES)
Totals = v.Shape(U16, LANES)


@k.inline
def left_lit(work: Search, first: int) -> v.Vector:
    """What each choice from `first`, a multiple of LANES, leaves lit."""
    whole, totals = v.splat(Line, work.switches), v.splat(Totals, 0)
    for number in range(work.length):
        line = work.lines[number]
        lit = v.load(Line, work.differences, (line & LANES - 1) * LANES)
        lit += k.popcount((line ^ first) >> LANE_BITS)
        totals += v.convert(Totals, v.minimum(lit, whole - lit))
    return totals


@k.entry
def next_contender(work: Search, start: int, stop: int, most: int) -> int:
    """The first flips from `start` that leave at most `most` lit; `stop` or more if none do."""
    unseen = -1 << (start & LANES - 1)
    for first in range(start & -LANES, stop, LANES):
        contenders = v.bits(left_lit(work, first) <= most) & unseen
        if contenders:
            return first + k.lowest_bit(contenders)
        unseen = -1
    return stop
