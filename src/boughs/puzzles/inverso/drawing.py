"""Presses and proofs as text, for a person."""

from boughs.core.result import Result
from boughs.puzzles.inverso.rules import Board, Pattern, cells_of

SCREEN_ROWS, SCREEN_COLUMNS = 60, 50
MARKS = str.maketrans("10", "X.")


def draw(board: Board, result: Result[Pattern]) -> str:
    if result.solution is None:
        return f"No solution: {result.detail['reason']}.\n{_marked(result.detail['proof'])}"
    if not result.value:
        return "0 presses: the board is white already."
    return f"{_presses(result)}{_standing(result)}:\n{_marked(result.solution)}"


def draw_line(board: Board, result: Result[Pattern]) -> str:
    cells = cells_of(result.detail["proof"] if result.solution is None else result.solution)
    names = "".join(f" r{row + 1}c{column + 1}" for row, column in cells)
    if result.solution is None:
        return f"no solution: {result.detail['reason']}:{names}"
    return _presses(result) + (f":{names}" if cells else "")


def _presses(result: Result[Pattern]) -> str:
    return "1 press" if result.value == 1 else f"{result.value:,} presses"


def _standing(result: Result[Pattern]) -> str:
    """How this solution compares with the others. One of a listing claims nothing."""
    nullity = result.detail.get("nullity")
    if not nullity:
        return "" if nullity is None else ", the only solution"
    total = f"{1 << nullity:,}" if nullity <= 20 else f"2^{nullity}"
    if result.status == "bound":
        return f", not proved the fewest of the {total} solutions"
    return f", the fewest of the {total} solutions"


def _marked(pattern: Pattern) -> str:
    height, width = len(pattern), len(pattern[0])
    if height > SCREEN_ROWS or width > SCREEN_COLUMNS:
        return f"({height:,}x{width:,} cells are too many to draw; --json has them all)"
    return "\n".join(" ".join(row.translate(MARKS)) for row in pattern)
