"""Grids in the rows of a table, where an empty field may be a blank, a margin or a gap.

A grid need not start in the corner, so it is placed by what is filled in. It is read only if
exactly one place fits.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from boughs.core.errors import InputError
from boughs.puzzles.sudoku.forms import grids
from boughs.puzzles.sudoku.forms.pieces import Draft, Row
from boughs.puzzles.sudoku.forms.symbols import MARKS
from boughs.puzzles.sudoku.rules import SIDES

OPEN_EDGE = "open"
"""The `text` of a workbook's rows. They do not end where their last filled cell does."""
IN_DOUBT = (
    "an outer {} of the grid is empty, which leaves its place in doubt; put 0 in its empty "
    "corners, or give --format table if it starts in the first row and column"
)


def drafts(rows: Sequence[Row], form: str) -> Iterator[Draft | InputError]:
    """The grids in rows of a table. A number alone in its row is a title if it fits no grid."""
    rows = grids.without_labels(rows)
    try:
        yield from _drafts(rows, form)
    except InputError as error:
        try:
            yield from [
                draft for part in _between_numbers(rows, error) for draft in _drafts(part, form)
            ]
        except InputError:
            yield error


def _drafts(rows: Sequence[Row], form: str) -> list[Draft | InputError]:
    filled = [row for row in rows if any(row.cells)]
    width = grids.usual_width(filled or rows)
    if not filled:
        return [grids.draft(rows)] if len(rows) == width in SIDES and not rows[0].text else []
    for row in filled:
        if row.text != OPEN_EDGE and len(row.cells) != width:
            raise InputError(f"the row has {len(row.cells)} fields; expected {width}", row.line)
    columns = [number for row in filled for number, cell in enumerate(row.cells) if cell]
    left, right = min(columns), max(columns) + 1
    if _spells_blanks(filled, left, right):
        return _spelled_out(rows, left, right, form)
    side = _side(rows, filled, right - left)
    limit = right + side if rows[0].text == OPEN_EDGE else width
    starts = range(max(0, right - side), min(left, limit - side) + 1)
    if not starts:
        raise InputError(f"the rows have {width} fields; expected {side}", filled[0].line)
    if len(starts) > 1 and not (form == "table" and starts[0] == 0):
        raise InputError(IN_DOUBT.format("column"), filled[0].line)
    framed = [replace(row, cells=[*row.cells, *[""] * side][starts[0] :][:side]) for row in rows]
    return [grids.draft(framed[top : top + side]) for top in _tops(framed, side, form)]


def _spells_blanks(filled: Sequence[Row], left: int, right: int) -> bool:
    """Whether blanks are written out, so that an empty row or column is outside every grid."""
    spans = [row.cells[left:right] for row in filled]
    whole = all(len(span) == right - left and all(span) for span in spans)
    return whole and any(cell in MARKS + "0" for span in spans for cell in span) and len(spans) > 1


def _spelled_out(rows: Sequence[Row], left: int, right: int, form: str) -> list[Draft | InputError]:
    spans = [replace(row, cells=row.cells[left:right], text="") for row in rows]
    runs = [list(run) for filled, run in groupby(spans, lambda row: any(row.cells)) if filled]
    if any(len(run) % (right - left) for run in runs) and len({*map(len, runs)}) == 1:
        together = [row for run in runs for row in run]
        runs = (
            runs
            if len(together) % (right - left) or 2 * len(runs[0]) > right - left
            else [together]
        )
    return [draft for run in runs for draft in grids.drafts(run, form)]


def _side(rows: Sequence[Row], filled: Sequence[Row], span: int) -> int:
    """The table's own width if that makes a grid, else the least side that holds what is filled."""
    numbers = [int(cell) for row in filled for cell in row.cells if _is_number(cell)]
    need, width = max(span, *numbers, 4), len(filled[0].cells)
    height = rows.index(filled[-1]) - rows.index(filled[0]) + 1
    if rows[0].text != OPEN_EDGE and width in SIDES and span <= width:
        inner_grid = span == height == need and span in SIDES
        if width == 9 <= len(rows) or (len(rows) == width and not inner_grid and need > width - 3):
            return width
    if height == 9 and span <= 9:
        return 9
    need = span if span == height and span in SIDES and len(numbers) > 3 * span > need else need
    return next((side for side in SIDES if side >= need), SIDES[-1])


def _is_number(cell: str) -> bool:
    return len(cell) < 3 and cell.isascii() and cell.isdigit()


def _tops(rows: Sequence[Row], side: int, form: str) -> list[int]:
    """Where each grid starts: the one way to cover the filled rows with blocks of `side` rows."""
    filled = [any(row.cells) for row in rows]
    ways = [0] * len(rows) + [1] + [0] * side  # for the rows from each on: none, one, or 2 for more

    def with_block(top: int) -> int:
        return ways[top + side] if any(filled[top : top + side]) else 0

    for top in reversed(range(len(rows))):
        ways[top] = min(2, with_block(top) + (0 if filled[top] else ways[top + 1]))
    first = rows[filled.index(True)]
    if not ways[0]:
        height = len(rows) if first.text != OPEN_EDGE else sum(filled)
        cause = f"the table has {height} rows here; expected {side} for each {side}x{side} grid"
        raise InputError(cause, first.line)
    if ways[0] > 1 and not (form == "table" and with_block(0)):
        raise InputError(IN_DOUBT.format("row"), first.line)
    tops, top = [], 0
    while top < len(rows):
        tops += [top] * bool(with_block(top))
        top += side if with_block(top) else 1
    return tops


def _between_numbers(rows: Sequence[Row], error: InputError) -> list[Sequence[Row]]:
    """The rows after a number that stands alone, cut again at each next number that does."""
    cuts: list[int] = []
    due = None
    for place, row in enumerate(rows):
        match [cell for cell in row.cells if cell]:
            case [cell] if _is_number(cell) and due in (None, int(cell)):
                cuts.append(place)
                due = int(cell) + 1
            case [_, *_] if not cuts:
                break
    parts = [rows[cut + 1 : end] for cut, end in pairwise([*cuts, len(rows)])]
    if not parts or not all(any(any(row.cells) for row in part) for part in parts):
        raise error
    return parts
