"""Grids and answers as text, for a person."""

from collections.abc import Collection, Sequence

from boughs.core.result import Result
from boughs.puzzles.sudoku.rules import Grid


def draw(grid: Grid, result: Result[str]) -> str:
    if result.solution is None:
        return f"No solution: {result.detail['reason']}."
    if result.detail.get("unique") is not False:
        heading = "Unique solution:\n" if result.detail else ""
        return heading + ruled(grid, _symbols(result.solution))
    from textwrap import fill

    differ = result.detail["differ"]
    marked = {cell for cell in range(len(grid.cells)) if grid.name(cell) in differ}
    return "\n".join([
        "Not unique. One solution:",
        ruled(grid, _symbols(result.solution), marked),
        fill(f"Another differs in the {len(differ)} cells marked *: {' '.join(differ)}", 80),
    ])  # fmt: skip


def draw_line(grid: Grid, result: Result[str]) -> str:
    if result.solution is None:
        return f"no solution: {result.detail['reason']}"
    if not result.detail:
        return result.solution
    if result.detail["unique"]:
        return f"{result.solution} unique"
    return f"{result.solution} not unique: another differs in {' '.join(result.detail['differ'])}"


def ruled(grid: Grid, symbols: Sequence[str], marked: Collection[int] = ()) -> str:
    """The symbols in rows, with lines round the boxes."""
    side, width = grid.side, max(map(len, grid.alphabet))
    cells = [symbol.rjust(width) + " *"[cell in marked] for cell, symbol in enumerate(symbols)]
    rule = ("+" + "-" * (1 + (width + 1) * grid.box.width)) * grid.box.height + "+"
    lines = []
    for row in range(side):
        starts = range(row * side, (row + 1) * side, grid.box.width)
        if row % grid.box.height == 0:
            lines.append(rule)
        lines.append(
            "".join("| " + "".join(cells[at : at + grid.box.width]) for at in starts) + "|"
        )
    return "\n".join([*lines, rule])


def _symbols(solution: str) -> Sequence[str]:
    return solution.split() if " " in solution else solution
