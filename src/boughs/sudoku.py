"""Sudoku from Python. A grid is text in any form that the command reads."""

from typing import Unpack

from boughs.core.result import Result
from boughs.puzzles.sudoku.puzzle import PUZZLE
from boughs.tools import calls

__all__ = ["count", "judge", "solve"]


def solve(grid: str, **options: Unpack[calls.Options]) -> Result[str]:
    """A solution on one line, in the grid's alphabet. `detail["unique"]` says if it is alone."""
    return calls.solve(PUZZLE, calls.read_one(PUZZLE, grid), **options)


def count(grid: str, **options: Unpack[calls.CountOptions]) -> Result[None]:
    """The number of solutions, or a `bound` if it reaches `limit`."""
    return calls.count(PUZZLE, calls.read_one(PUZZLE, grid), **options)


def judge(text: str, **options: Unpack[calls.Options]) -> str:
    """The judge's exact output for its input."""
    return calls.judge(PUZZLE, text, **options)
