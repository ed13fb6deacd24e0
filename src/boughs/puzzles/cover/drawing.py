"""A cover for a person: its options, and the board if items are named like cells, as in `r2c5`."""

import re
from string import ascii_letters

from boughs.core.result import Result
from boughs.puzzles.cover.rules import Problem, Solution

CELL = re.compile(r"r([0-9]{1,2})c([0-9]{1,2})")
MOST_LINES = 60

Cell = tuple[int, int]


def draw(problem: Problem, result: Result[Solution]) -> str:
    chosen = result.solution
    if chosen is None:
        return f"No solution: {result.detail['reason']}."
    lines = [f"A cover with {len(chosen):,} option{'s' * (len(chosen) != 1)}:"]
    width = len(str(max(chosen[:MOST_LINES], default=0) + 1))
    lines += [f"  {option + 1:{width}}  {problem.spell(option)}" for option in chosen[:MOST_LINES]]
    if len(chosen) > MOST_LINES:
        lines.append(f"  and {len(chosen) - MOST_LINES:,} more; --json has them all")
    if board := tiling(problem, chosen):
        rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*board, strict=True))
        lines.append("")
        lines += [" ".join(board.get((row, column), ".") for column in columns) for row in rows]
    return "\n".join(map(_printable, lines))


def tiling(problem: Problem, chosen: Solution) -> dict[Cell, str]:
    """A letter for each cell, or nothing unless each option has cells, and no two share one."""
    board: dict[Cell, str] = {}
    for option in chosen:
        names = [problem.items[item] for item in problem.options[option]]
        cells = [(int(cell[1]), int(cell[2])) for cell in map(CELL.fullmatch, names) if cell]
        if not cells or not board.keys().isdisjoint(cells):
            return {}
        piece = next((name for name in names if len(name) == 1), None)
        board |= dict.fromkeys(cells, piece or _letter_unlike_neighbours(board, cells))
    return board


def _letter_unlike_neighbours(board: dict[Cell, str], cells: list[Cell]) -> str:
    steps = (-1, 0, 1)
    near = {board.get((r + down, c + over)) for r, c in cells for down in steps for over in steps}
    return next((letter for letter in ascii_letters if letter not in near), "#")


def _printable(line: str) -> str:
    """Names come from the user's file, and must not steer the terminal."""
    return line if line.isprintable() else "".join(c if c.isprintable() else "?" for c in line)
