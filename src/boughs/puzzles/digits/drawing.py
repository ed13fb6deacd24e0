"""The restored sum, set out as on paper, with the erased digits in brackets."""

from boughs.core.result import Result
from boughs.puzzles.digits.rules import Numbers, Sum

WIDEST = 32
CONTEXT = 12


def draw(problem: Sum, result: Result[Numbers]) -> str:
    if result.solution is None:
        return f"No solution: {result.detail['reason']}."
    restorations = list(zip(result.solution, result.detail["columns"], strict=True))
    if problem.width > WIDEST:
        heading = f"Numbers of {problem.width:,} digits, which --json has in full:"
        return "\n".join([heading, *(_excerpt(*restoration) for restoration in restorations)])
    total = _spaced(problem.total)
    rows = [_spaced(number, column) for number, column in restorations]
    width = max(len(total), len(rows[0]))
    signs = " " + "+" * (len(rows) - 1)
    lines = [sign + row.rjust(width) for sign, row in zip(signs, rows, strict=True)]
    return "\n".join(map(str.rstrip, [*lines, "-" * (width + 1), "=" + total.rjust(width)]))


def draw_line(problem: Sum, result: Result[Numbers]) -> str:
    if result.solution is None:
        return f"{problem.label}: no solution"
    terms = map(_marked, result.solution, result.detail["columns"])
    return f"{problem.label}: {' + '.join(terms)} = {problem.total}"


def _spaced(number: str, column: int | None = None) -> str:
    gaps = [" "] * (len(number) + 1)
    if column is not None:
        gaps[column : column + 2] = "[]"
    return "".join(map(str.__add__, gaps, number)) + gaps[-1]


def _marked(number: str, column: int) -> str:
    return f"{number[:column]}[{number[column]}]{number[column + 1 :]}"


def _excerpt(number: str, column: int) -> str:
    start, stop = max(column - CONTEXT, 0), column + CONTEXT + 1
    middle = _marked(number[start:stop], column - start)
    return f"column {column + 1:,}: {'...' * (start > 0)}{middle}{'...' * (stop < len(number))}"
