"""The grid and its geometry.

cell     a position, numbered in reading order from 0
digit    1 to `side`; 0 stands for a blank
unit     a row, column or box: cells that must hold every digit once
peers    the other cells of a cell's three units
"""

from dataclasses import dataclass
from functools import cache
from math import isqrt
from operator import itemgetter
from typing import NamedTuple

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
SIDES = (4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25)


class Box(NamedTuple):
    height: int
    width: int


class Unit(NamedTuple):
    name: str
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Grid:
    """`alphabet[digit - 1]` is how the user wrote a digit: `7`, `G` or `16`."""

    cells: tuple[int, ...]
    box: Box = Box(3, 3)  # noqa: RUF009 (a box is immutable)
    alphabet: tuple[str, ...] = tuple(SYMBOLS[:9])

    @property
    def side(self) -> int:
        return self.box.height * self.box.width

    def name(self, cell: int) -> str:
        return cell_names(self.side)[cell]

    def spell(self, digits: tuple[int, ...]) -> str:
        """Cells on one line in the user's alphabet, with spaces between if a symbol is long."""
        gap = " " if len("".join(self.alphabet)) > len(self.alphabet) else ""
        return gap.join(itemgetter(*digits)((".", *self.alphabet)))


def usual_box(side: int) -> Box:
    """The squarest box that fits, wider than high."""
    height = max(height for height in range(1, isqrt(side) + 1) if side % height == 0)
    return Box(height, side // height)


def plain_grid(cells: tuple[int, ...], box: Box | None = None) -> Grid:
    """A grid in the usual alphabet, and unless told otherwise with the usual boxes."""
    side = isqrt(len(cells))
    return Grid(cells, box or usual_box(side), tuple(SYMBOLS[:side]))


@cache
def cell_names(side: int) -> tuple[str, ...]:
    """`r3c7`: the row and column, counted from 1."""
    numbers = range(1, side + 1)
    return tuple(f"r{row}c{column}" for row in numbers for column in numbers)


@cache
def units(box: Box) -> tuple[Unit, ...]:
    """The rows, then the columns, then the boxes in reading order."""
    side = box.height * box.width
    members: list[list[int]] = [[] for _ in range(3 * side)]
    for cell in range(side * side):
        row, column = divmod(cell, side)
        own_box = row // box.height * box.height + column // box.width
        for unit in (row, side + column, 2 * side + own_box):
            members[unit].append(cell)
    names = (f"{kind} {number + 1}" for kind in ("row", "column", "box") for number in range(side))
    return tuple(map(Unit, names, map(tuple, members)))


@cache
def peers(box: Box) -> tuple[frozenset[int], ...]:
    """For each cell, the cells that it shares a unit with."""
    seen: list[set[int]] = [set() for _ in range((box.height * box.width) ** 2)]
    for unit in units(box):
        for cell in unit.cells:
            seen[cell].update(unit.cells)
    return tuple(frozenset(others - {cell}) for cell, others in enumerate(seen))


def candidates(grid: Grid) -> list[list[int]]:
    """For a given, its digit. For a blank, the digits that no peer is given."""
    digits = set(range(1, grid.side + 1))
    return [
        [given] if given else sorted(digits.difference([grid.cells[peer] for peer in seen]))
        for given, seen in zip(grid.cells, peers(grid.box), strict=True)
    ]
