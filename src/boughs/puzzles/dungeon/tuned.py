"""The tuned method, imported only when it runs, and `auto`, which tries the textbook first."""

from dataclasses import replace

from boughs.core.meter import Meter
from boughs.core.result import Result
from boughs.puzzles.dungeon import textbook
from boughs.puzzles.dungeon.rules import Dungeon, Meeting

TEXTBOOK_STATES = 2500


def a_star(dungeon: Dungeon, meter: Meter) -> Result[Meeting]:
    from boughs.puzzles.dungeon.astar import solve

    return replace(solve(dungeon, meter), method="a-star")


def auto(dungeon: Dungeon, meter: Meter) -> Result[Meeting]:
    found = meter.attempt(lambda: textbook.bfs(dungeon, meter), TEXTBOOK_STATES)
    return replace(found, method="bfs") if found else a_star(dungeon, meter)
