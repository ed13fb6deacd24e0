"""Is this an input of Escape from the Dungeon?"""

from __future__ import annotations

import re

LARGEST = 20


def fault(text: str) -> str | None:
    form = re.fullmatch(r"([1-9][0-9]?) ([1-9][0-9]?)\n([.#!PH\n]+)\n([NSWE]{4})\n", text)
    if not form:
        return "expected a line `n m`, then rows of . # ! P H, then four of N S W E"
    height, width, rows = int(form[1]), int(form[2]), form[3].split("\n")
    if max(height, width) > LARGEST:
        return f"n and m must be {LARGEST} at most"
    if [len(row) for row in rows] != [width] * height:
        return "expected n rows of m cells"
    if form[3].count("P") != 1 or form[3].count("H") != 1:
        return "expected one P and one H"
    if (rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)).strip("#!"):
        return "the rim must be rock or lava"
    if len(set(form[4])) != 4:
        return "the word must have each of N, S, W and E"
    return None
