"""Run the vector search on lines of text: 81 cells, each a digit or else blank, and a newline."""

from collections.abc import Iterator
from typing import NamedTuple

from boughs.core.meter import Meter
from boughs.native.buffers import I64, U8, U16
from boughs.native.loader import load
from boughs.puzzles.sudoku.lanes import layout
from boughs.puzzles.sudoku.lanes.layout import GAVE_UP, LINE, MOST_LANES, ROWS, Search
from boughs.puzzles.sudoku.lines import digits_of

KERNEL = "boughs.puzzles.sudoku.lanes.kernel"
ROUNDS_A_SLICE = 2000
UNLIMITED = GAVE_UP - 1
TO_SYMBOLS = bytes.maketrans(bytes(range(10)), b".123456789")


class Outcome(NamedTuple):
    """Each puzzle's count, or None where the search gave up, and the solutions that were kept."""

    counts: list[int | None]
    solutions: bytes

    def solution(self, puzzle: int, number: int = 0) -> tuple[int, ...]:
        return digits_of(self.solutions, number * len(self.counts) + puzzle)


def line_of(digits: tuple[int, ...]) -> bytes:
    return bytes(digits).translate(TO_SYMBOLS) + b"\n"


def count(
    text: bytes, limit: int, meter: Meter, most_guesses: int = UNLIMITED, *, keep: bool = False
) -> Outcome:
    """Count each puzzle's solutions up to the limit, on all lanes. `keep` keeps any one of each."""
    return _outcome(_search(text, limit, most_guesses, meter, kept=keep), meter)


def spelt_counts(text: bytes, limit: int, meter: Meter, most_guesses: int) -> bytes | Outcome:
    """The lines that `count` prints, if all the counts are small, as is usual."""
    work, lines = _search(text, limit, most_guesses, meter, kept=0), U8(3 * len(text) // LINE)
    for _ in _slices(work, meter):
        pass
    length = load(KERNEL, meter).spell_counts(work, lines)
    return lines.view[:length].tobytes() or _outcome(work, meter)


def first(text: bytes, limit: int, meter: Meter, most_guesses: int = UNLIMITED) -> Outcome:
    """Count as well, and keep the solutions that `solutions` would list first."""
    return _outcome(_search(text, limit, most_guesses, meter, kept=limit, in_order=True), meter)


def solutions(line: bytes, meter: Meter) -> Iterator[tuple[int, ...]]:
    """One puzzle's solutions, lazily, in an order that is the same on every CPU."""
    work = _search(line, UNLIMITED, UNLIMITED, meter, kept=1, in_order=True)
    work.pauses = True
    listed = 0
    for _ in _slices(work, meter):
        if work.counts[0] > listed:
            listed += 1
            yield digits_of(work.solutions.view.tobytes())


def _search(
    text: bytes, limit: int, most_guesses: int, meter: Meter, *, kept: int, in_order: bool = False
) -> Search:
    puzzles, ragged = divmod(len(text), LINE)
    if ragged or puzzles > layout.MOST_PUZZLES:
        raise ValueError(f"the kernel takes up to {layout.MOST_PUZZLES} lines of {LINE} bytes")
    return Search(
        text=U8.over(text),
        puzzles=puzzles,
        limit=min(limit, UNLIMITED),
        most_guesses=most_guesses,
        in_order=in_order,
        pauses=False,
        counts=I64(puzzles, meter),
        guesses=I64(puzzles, meter),
        solutions=U8.of(text * kept, meter),
        kept=kept,
        page=U16(ROWS * MOST_LANES, meter),
        pool=U16(layout.POOL_PAGES * ROWS * MOST_LANES, meter),
        scratch=U16(layout.SCRATCH_ROWS * MOST_LANES, meter),
    )


def _slices(work: Search, meter: Meter) -> Iterator[None]:
    kernel = load(KERNEL, meter)
    more = True
    while more:
        meter.check()
        more = bool(kernel.search(work, ROUNDS_A_SLICE))
        meter.tick(work.nodes)
        work.nodes = 0
        yield


def _outcome(work: Search, meter: Meter) -> Outcome:
    for _ in _slices(work, meter):
        pass
    counts, limit = work.counts.view.tolist(), work.limit
    solutions = work.solutions.view.tobytes()
    if max(counts, default=0) <= limit:
        return Outcome([*counts], solutions)
    return Outcome([None if count >= GAVE_UP else min(count, limit) for count in counts], solutions)
