"""The drivers of the dancing-cells kernel, without its memo and with it."""

from array import array
from itertools import accumulate, chain

from boughs.core.meter import Meter
from boughs.engines.cover.layout import BLOCK, BRANCH, FLOORS, LEVEL, WAYS, Cells
from boughs.engines.cover.matrix import Matrix
from boughs.engines.cover.search import Search
from boughs.native.buffers import I32, I64, U8, U64
from boughs.native.loader import load

SLICE = 1 << 19
FIRST_TABLE = 1 << 10
LARGEST_TABLE = 1 << 32
WORDS_PER_SLOT = 4
WORDS_AT_A_TIME = 1 << 19
LEVELS_IN_ESTIMATE = 200


class CellSearch(Search):
    """A node costs time in proportion to the entries that it hides."""

    work: Cells

    def __init__(self, matrix: Matrix, meter: Meter) -> None:
        super().__init__(matrix, meter)
        options, nodes = len(matrix.options), matrix.entries()
        self._padded = (matrix.items // (BLOCK * FLOORS) + 1) * BLOCK * FLOORS
        self._limits = [I32.of(limits, meter) for limits in matrix.limits()]
        self._runs = list(matrix.runs(meter))
        by_item = ("base", "size", "bias", "least", "most", "used", "item_bit")
        by_node = ("item_of", "colour_of", "option_of", "place", "cells", "shrunk_trail")
        self.work = Cells(
            primary=matrix.primary,
            items=matrix.items,
            first_node=I32(options + 1, meter),
            option_bit=I32(options, meter),
            floors=I32(self._padded // BLOCK, meter),
            levels=I64((matrix.deepest() + 2) * LEVEL, meter),
            **{name: I32(self._padded, meter) for name in by_item},  # type: ignore[arg-type]
            **{name: I32(nodes, meter) for name in by_node},  # type: ignore[arg-type]
            **dict.fromkeys(("covers", "spent_trail"), I32(0)),  # type: ignore[arg-type]
            **dict.fromkeys(("spent", "sums", "slots", "entries"), U64(0)),  # type: ignore[arg-type]
        )
        self._flatten()
        self._kernel = load("boughs.engines.cover.cells_kernel", meter)

    def _flatten(self) -> None:
        work, matrix = self.work, self.matrix
        for run in self._runs:
            self.meter.check()
            options, first = matrix.options[run], work.first_node[run.start]
            starts = array("i", accumulate(map(len, options), initial=first))
            work.first_node.view[run.start : run.stop + 1] = starts
            work.item_of.view[first : starts[-1]] = array("i", list(chain.from_iterable(options)))
            for node, colours in zip(starts, matrix.colours[run], strict=False):
                if colours:
                    work.colour_of.view[node : node + len(colours)] = array("i", colours)

    def _start(self, allowed: U8) -> None:
        work, kernel = self.work, self._kernel
        work.size, work.used = I32(self._padded, self.meter), I32(self._padded, self.meter)
        work.depth = work.shrunk = work.spends = 0
        for run in self._runs:
            self.meter.check()
            kernel.measure(work, allowed, run.start, run.stop)
        bits = kernel.lay_out(work, *self._limits)
        work.spent, work.spent_trail = U64(bits // 64 + 1, self.meter), I32(bits, self.meter)
        for run in self._runs:
            self.meter.check()
            kernel.fill(work, allowed, run.start, run.stop)
        kernel.start(work, self._padded)

    def _slice(self) -> int:
        return self._kernel.search(self.work, SLICE)

    def _make_room(self) -> None:
        """A plain search has all its room from the start."""

    def share_done(self) -> float:
        """How much of the tree is behind, if all the branches of a node were alike."""
        levels = self.work.levels.view[: (self.work.depth + 1) * LEVEL]
        forks = zip(levels[BRANCH::LEVEL], levels[WAYS::LEVEL], strict=True)
        behind, share = 0.0, 1.0
        for branch, ways in forks:
            share /= ways
            behind += max(branch - 1, 0) * share
            if share < 2.0**-LEVELS_IN_ESTIMATE:
                break
        return behind + share / 2


class MemoSearch(CellSearch):
    """A search that counts no subproblem twice while its table lasts.

    The table doubles as long as memory allows, and after that is emptied whenever it fills.
    """

    def _start(self, allowed: U8) -> None:
        super()._start(allowed)
        self.work.memoising = 1
        self.work.sums_top = 0
        self._empty_table(FIRST_TABLE)

    @property
    def gain(self) -> float:
        """How many nodes a plain search would have visited for each that this one has."""
        return self.work.tree / max(self._nodes, 1)

    _nodes = 0

    def advance(self, wanted: int | None) -> None:
        hits = self.work.hits
        super().advance(wanted)
        self._nodes += self.work.nodes
        self.meter.count("recalled", self.work.hits - hits)
        if self.done:  # until now, `found` was only a lower bound
            self.found = int.from_bytes(self.work.sums.view[: self.work.sums_top], "little")

    def _make_room(self) -> None:
        work = self.work
        if not work.overflowed:
            work.sums_room = 2 * (work.sums_top + work.longest_sum + 2)
            work.sums = self._copied(work.sums, work.sums_top, work.sums_room)
            return
        work.overflowed = 0
        larger = 2 * work.entries_room
        size = 8 * (larger + larger // WORDS_PER_SLOT)
        if larger > LARGEST_TABLE or size > self.meter.memory_left:
            self._empty_table(work.entries_room)
            return
        work.entries = self._copied(work.entries, work.entries_top, larger)
        old = work.slots
        self._new_slots(larger)
        for first in range(0, len(old), WORDS_AT_A_TIME):
            self.meter.check()
            self._kernel.rehash(work, old, first, min(first + WORDS_AT_A_TIME, len(old)))

    def _empty_table(self, words: int) -> None:
        work = self.work
        if len(work.entries) != words:
            work.entries = U64(words, self.meter)
        self._new_slots(words)
        work.entries_top, work.stored = 1, 0

    def _new_slots(self, words: int) -> None:
        work = self.work
        work.slots = U64(0)  # so that the old ones can be freed first
        work.slots = U64(words // WORDS_PER_SLOT, self.meter)
        work.entries_room, work.slot_mask = words, len(work.slots) - 1

    def _copied(self, old: U64, length: int, room: int) -> U64:
        new = U64(room, self.meter)
        for first in range(0, length, WORDS_AT_A_TIME):
            self.meter.check()
            words = slice(first, min(first + WORDS_AT_A_TIME, length))
            new.view[words] = old.view[words]
        return new
