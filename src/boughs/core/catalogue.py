"""The puzzles by name, and the records in each one's folder, imported when first asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from boughs.core.generator import Generator
    from boughs.core.puzzle import Puzzle


class Listing(NamedTuple):
    judge_number: int | None
    question: str


PUZZLES = {
    "sudoku": Listing(1317, "How many solutions has a Sudoku?"),
    "dungeon": Listing(1215, "Fewest steps until two coupled walkers meet"),
    "life": Listing(1171, "How many predecessors has a Life board?"),
    "redblack": Listing(1219, "Value of the branch-cutting game"),
    "inverso": Listing(1048, "Fewest presses that clear a board"),
    "flight": Listing(1135, "Least time, walking and flying on a budget"),
    "digits": Listing(1107, "Restore erased digits, given the sum"),
    "cover": Listing(None, "Exact cover, the problem behind Dancing Links"),
}


def record(name: str, module: str) -> Any:
    """The record that a module of a puzzle's folder is named for: `PUZZLE` in `puzzle.py`."""
    return getattr(import_module(f"boughs.puzzles.{name}.{module}"), module.upper())


def puzzle(name: str) -> Puzzle[Any]:
    found: Puzzle[Any] = record(name, "puzzle")
    return found


def generator(name: str) -> Generator[Any]:
    found: Generator[Any] = record(name, "generator")
    return found
