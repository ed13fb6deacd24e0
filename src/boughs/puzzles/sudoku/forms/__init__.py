"""The forms in which Sudokus are read and written."""

from collections.abc import Iterable, Iterator

from boughs.core.puzzle import Entry, Option, Record, Settings
from boughs.core.source import Source, split_lines
from boughs.puzzles.sudoku import judge
from boughs.puzzles.sudoku.lines import CleanLines, is_clean
from boughs.puzzles.sudoku.rules import Grid, plain_grid

OPTIONS: tuple[Option, ...] = ()


def read(source: Source, settings: Settings) -> Iterator[Record[Grid]]:
    """Clean one-line puzzles, or the judge's format."""
    blocks = source.blocks()
    for number, block in blocks:
        if not is_clean(block):
            rest = [(number, block), *blocks]
            yield from judge.read_lines(line for at, text in rest for line in split_lines(text, at))
            return
        yield CleanLines(block, number)


def _write_lines(entries: Iterable[Entry[Grid]]) -> Iterator[str]:
    for grid, *_ in entries:
        yield plain_grid(grid.cells).spell(grid.cells) + "\n"


WRITERS = {"lines": _write_lines}
