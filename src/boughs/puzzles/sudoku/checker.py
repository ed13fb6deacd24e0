"""Is this a solution? Decided from the rules alone, without the solvers' tables of units."""

from boughs.core.errors import require
from boughs.core.result import Result
from boughs.puzzles.sudoku.rules import Grid


def check(grid: Grid, result: Result[str]) -> None:
    solution = result.solution or ""
    symbols = solution.split() if " " in solution else list(solution)
    require(len(symbols) == len(grid.cells), "the solution has the wrong number of cells")
    seen: set[object] = set()
    for cell, (symbol, given) in enumerate(zip(symbols, grid.cells, strict=True)):
        row, column = divmod(cell, grid.side)
        box = row // grid.box.height, column // grid.box.width
        claims = {("row", row, symbol), ("column", column, symbol), ("box", box, symbol)}
        require(symbol in grid.alphabet, "a cell holds no digit")
        require(not given or symbol == grid.alphabet[given - 1], "a given was changed")
        require(seen.isdisjoint(claims), "a row, column or box repeats a digit")
        seen |= claims
