"""Is this an input of The Game of Efil?"""

from __future__ import annotations

import re

MOST_CELLS = 16
MOST_BOARDS = 100


def fault(text: str) -> str | None:
    number = "(?:0|[1-9][0-9]?)"
    pair = f"{number} {number}\n"
    if not re.fullmatch(f"(?:{pair}{number}\n(?:{pair})*){{1,{MOST_BOARDS}}}0 0\n", text):
        return f"expected 1 to {MOST_BOARDS} boards (`m n`, k, k lines `row column`), then `0 0`"
    lines = [tuple(map(int, line.split())) for line in text.splitlines()[:-1]]
    while lines:
        if [len(line) for line in lines[:2]] != [2, 1]:
            return "a board has more live cells than it announces"
        (height, width), (total,) = lines[:2]
        live, lines = lines[2 : 2 + total], lines[2 + total :]
        if not 1 <= height * width <= MOST_CELLS:
            return f"a board must have 1 to {MOST_CELLS} cells"
        cells = {(row, column) for row in range(height) for column in range(width)}
        if len(cells.intersection(live)) != total:
            return "expected k different cells, all on the board"
    return None
