"""A matrix of 0 and 1: a row for each option, a column for each item, all of them primary.

Cells stand together, or apart by spaces or commas. A first line may give the number of columns.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import compress

from boughs.core.errors import InputError, quoted
from boughs.core.source import Line
from boughs.puzzles.cover.builder import Builder
from boughs.puzzles.cover.rules import MOST_ENTRIES, MOST_ITEMS, Problem

ROW = re.compile(r"[01\s,;]+")
COUNT = re.compile(r"\s*[0-9]{1,18}\s*")


def cells_of(text: str) -> list[str]:
    text = text.strip().removesuffix(",")
    if re.search("[,;]", text):
        return [cell.strip() for cell in re.split("[,;]", text)]
    words = text.split()
    return words if len(words) > 1 else list(text)


def announces_columns(head: Sequence[Line]) -> bool:
    """Whether the first of these lines is the number of columns, rather than a row."""
    first = head[0].text
    if not COUNT.fullmatch(first):
        return False
    return not ROW.fullmatch(first) or (len(head) > 1 and int(first) == len(cells_of(head[1].text)))


def read_columns(columns: int) -> Builder:
    """Items are named by their columns, from 1."""
    if not 1 <= columns <= MOST_ITEMS:
        raise InputError(f"the matrix has {columns} columns; expected 1 to {MOST_ITEMS:,}")
    return Builder(f"c{column + 1}" for column in range(columns))


def read_row(builder: Builder, text: str) -> None:
    cells = cells_of(text)
    if stray := [cell for cell in cells if cell not in ("0", "1")]:
        raise InputError(f"the row has the cell {quoted(stray[0])}; expected 0 or 1")
    if len(cells) != len(builder.numbers):
        raise InputError(f"the row has {len(cells)} cells; expected {len(builder.numbers)}")
    builder.add_option(list(compress(builder.numbers, map(int, cells))))


def write(problem: Problem) -> Iterator[str]:
    columns = len(problem.items)
    if problem.secondary or problem.bounds:
        raise InputError("a matrix cannot hold secondary items or multiplicities; use --to dlx")
    if columns * len(problem.options) > MOST_ENTRIES:
        raise InputError(f"the matrix would have over {MOST_ENTRIES:,} cells; use --to dlx")
    if columns <= 2 or not problem.options:
        yield f"{columns}\n"  # without it, the first row could pass for a line of items
    for option in problem.options:
        row = ["0"] * columns
        for item in option:
            row[item] = "1"
        yield " ".join(row) + "\n"
