"""Patterns as integers, one to a row.

The first column is the highest bit. So of two patterns with equally many cells, the first in
reading order is the greater, whether they are compared as text or as integers.
"""

from collections.abc import Iterable, Sequence

from boughs.puzzles.inverso.rules import Pattern


def numbers(pattern: Iterable[str]) -> list[int]:
    return [int(row, 2) for row in pattern]


def spelled(rows: Iterable[int], width: int) -> Pattern:
    layout = f"0{width}b"
    return tuple([format(row, layout) for row in rows])


def transposed(pattern: Sequence[str]) -> Pattern:
    cells, width = "".join(pattern), len(pattern[0])
    return tuple([cells[column::width] for column in range(width)])


def packed(rows: Iterable[int], width: int) -> int:
    """All the rows in one integer, each padded to whole bytes."""
    size = (width + 7) // 8
    return int.from_bytes(b"".join([row.to_bytes(size) for row in rows]))


def unpacked(word: int, height: int, width: int) -> list[int]:
    size = (width + 7) // 8
    data = word.to_bytes(height * size)
    return [int.from_bytes(data[start : start + size]) for start in range(0, len(data), size)]
