"""Sweep from the top and from the bottom, and join the two tallies in the middle.

Each half has numbers of half the length, and a board that is its own mirror image needs only one.
For a parent `width` cells wide, a row takes time `width * 4^width` and memory `8 * 4^width` bytes.
"""

from collections.abc import Callable, Iterator
from itertools import product

from boughs.core.errors import Stopped
from boughs.core.memory import show_size
from boughs.core.meter import Meter
from boughs.native.buffers import U32, U64
from boughs.native.loader import load
from boughs.puzzles.life.plane.layout import LANES, LIMB_BITS, NARROWEST, SUMS, Step
from boughs.puzzles.life.rules import DEAD, EITHER, Board
from boughs.puzzles.life.verdicts import WHILE_DEAD, Verdicts, transposed, verdict, verdicts

SLICE_BITS = 19
"""A call of the kernel takes 2^19 counts."""

MOST_SHARES = 16

Slice = tuple[int, int]
"""A range of groups. Different groups write to different counts, so threads can share them out."""
Tally = list[U64]
"""The limbs, lowest first."""


def count(board: Board, meter: Meter) -> int:
    rows = _framed(board)
    sweep = _Sweep(len(rows[0]) - 2, meter)
    top, bottom = rows[: len(rows) // 2], rows[len(rows) // 2 :][::-1]
    mirrored = bottom[: len(top)] == top
    sweep.plan(len(bottom) if mirrored else len(rows), tallies=2 if mirrored else 3)
    upper = sweep.through(top)
    lower = sweep.through(bottom[len(top) :], upper) if mirrored else sweep.through(bottom)
    return sweep.join(upper, lower)


def _framed(board: Board) -> Verdicts:
    """The verdicts of the parent's field and of the dead ring round it, narrow side across."""
    rows = verdicts(board)
    if board.boundary == "free":
        rows = _ringed(rows, verdict(board, EITHER))
    rim = verdict(board, DEAD if board.boundary == "confined" else EITHER)
    rows = _ringed(rows, rim & WHILE_DEAD)
    if len(rows[0]) > len(rows):
        rows = transposed(rows)
    return tuple(row + (WHILE_DEAD,) * (NARROWEST + 2 - len(row)) for row in rows)


def _ringed(rows: Verdicts, ring: int) -> Verdicts:
    edge = (ring,) * len(rows[0])
    return tuple((ring, *row, ring) for row in (edge, *rows, edge))


class _Sweep:
    def __init__(self, width: int, meter: Meter) -> None:
        self.width = width
        self.meter = meter
        self.size = 4**width
        self.rows_done = self.rows_planned = 0
        self.kernel = load("boughs.puzzles.life.plane.kernel", meter)

    def plan(self, rows: int, tallies: int) -> None:
        """Stop now, not half way, if the memory cannot suffice."""
        self.rows_planned = rows
        if (needed := tallies * 8 * self.size) > self.meter.memory_left:
            limit = show_size(self.meter.memory.limit)
            raise Stopped(
                f"memory limit of {limit} reached: this needs {show_size(needed)} or more"
            )

    def through(self, rows: Verdicts, start: Tally | None = None) -> Tally:
        """The tally after some more rows. At first, only two dead rows lie outside the frame."""
        tally = list(start or [U64(self.size, self.meter)])
        if not start:
            tally[0][0] = 1
        for row in rows:
            bits = [self._advance(tally, limb, row) for limb in range(len(tally))]
            if max(bits) > LIMB_BITS:
                self._carry(tally, bits[-1])
            self.rows_done += 1
            self.meter.progress(self.rows_done, self.rows_planned)
        return tally

    def join(self, upper: Tally, lower: Tally) -> int:
        def join(slices: list[Slice], meter: Meter) -> int:
            total, words = 0, U64(2)
            for (i, ours), (j, theirs) in product(enumerate(upper), enumerate(lower)):
                for groups in _checked(slices, meter):
                    self.kernel.join(ours, theirs, words, self.width, *groups)
                    total += (words[1] << 64 | words[0]) << LIMB_BITS * (i + j)
            return total

        return sum(self._shared(join))

    def _advance(self, tally: Tally, limb: int, row: tuple[int, ...]) -> int:
        old, tally[limb] = tally[limb], U64(self.size, self.meter)
        self.meter.tick(self.size)

        def advance(slices: list[Slice], meter: Meter) -> int:
            step = Step(
                width=self.width,
                verdicts=U32.of(row),
                gates=U64((self.width + 2) * SUMS * LANES),
                levels=U64(2 * LANES << self.width, meter),
            )
            return max(
                self.kernel.advance(step, old, tally[limb], *groups)
                for groups in _checked(slices, meter)
            )

        return max(self._shared(advance))

    def _carry(self, tally: Tally, top_bits: int) -> None:
        for limb in range(len(tally) - 1):
            top_bits = self._carry_from(tally, limb)
        if top_bits > LIMB_BITS:
            tally.append(U64(self.size, self.meter))
            self._carry_from(tally, len(tally) - 2)

    def _carry_from(self, tally: Tally, limb: int) -> int:
        group = LANES << self.width

        def carry(slices: list[Slice], meter: Meter) -> int:
            return max(
                self.kernel.carry(tally[limb], tally[limb + 1], first * group, end * group)
                for first, end in _checked(slices, meter)
            )

        return max(self._shared(carry))

    def _shared(self, work: Callable[[list[Slice], Meter], int]) -> list[int]:
        """The outcomes of some work on all the groups, cut into shares of consecutive slices."""
        groups = 1 << self.width - 3
        at_a_time = min(groups, 1 << SLICE_BITS - 3 - self.width)
        slices = [(first, first + at_a_time) for first in range(0, groups, at_a_time)]
        size = max(1, len(slices) // MOST_SHARES)
        shares = [slices[first : first + size] for first in range(0, len(slices), size)]
        return self.meter.side_by_side(work, shares)


def _checked(slices: list[Slice], meter: Meter) -> Iterator[Slice]:
    for groups in slices:
        meter.check()
        yield groups
