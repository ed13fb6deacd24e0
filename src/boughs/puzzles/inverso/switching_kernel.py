"""The switching game, with one choice of flips in each vector lane.

flips   | 40  41  42 ... 55 |     for each line:  lit = popcount(line ^ flips)
total   | 97  93  95 ... 99 |                     total += min(lit, switches - lit)
"""

from boughs.native import language as k
from boughs.native import vectors as v
from boughs.native.buffers import U32

LANES = 16
Choices = v.Shape(U32, LANES)


@k.entry
def next_contender(lines: U32, length: int, switches: int, start: int, stop: int, most: int) -> int:
    """The first flips from `start` that leave at most `most` lit; `stop` or more if none do."""
    whole = v.splat(Choices, switches)
    for first in range(start, stop, LANES):
        flips = v.lane_numbers(Choices) + first
        total = v.splat(Choices, 0)
        for line in range(length):
            lit = v.popcounts(flips ^ lines[line])
            total += v.minimum(lit, whole - lit)
        contenders = v.bits(total <= most)
        if contenders:
            return first + k.lowest_bit(contenders)
    return stop
