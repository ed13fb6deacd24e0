"""Answer many 9x9 puzzles at once. None stands for a puzzle that needs a search of its own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from boughs.core.meter import Meter
from boughs.core.result import Result, as_json, counted, show_count
from boughs.puzzles.sudoku.answers import verdict
from boughs.puzzles.sudoku.drawing import draw_line
from boughs.puzzles.sudoku.lanes import driver
from boughs.puzzles.sudoku.lanes.layout import CELLS, LINE
from boughs.puzzles.sudoku.lines import digits_of
from boughs.puzzles.sudoku.rules import Grid

MOST_GUESSES = 20_000
"""A few milliseconds' worth, and ten times what the hardest known puzzles take."""
PLACEHOLDER = "@" * CELLS


def counts(text: bytes, meter: Meter) -> list[Result[None] | None]:
    """Puzzles with equal counts share one result."""
    found = driver.count(text, meter.limit or driver.UNLIMITED, meter, MOST_GUESSES).counts
    return list(map(_results(found, meter).get, found))


def count_lines(text: bytes, json: bool, meter: Meter) -> list[bytes | None]:
    """All the output at once, or a line for each puzzle."""
    search = driver.count if json else driver.spelt_counts
    outcome = search(text, meter.limit or driver.UNLIMITED, meter, MOST_GUESSES)
    if isinstance(outcome, bytes):
        return [outcome]
    found, results = outcome.counts, _results(outcome.counts, meter)
    lines = {
        count: f"{as_json(result) if json else show_count(result)}\n".encode()
        for count, result in results.items()
    }
    return list(map(lines.get, found))


def solve_lines(text: bytes, json: bool, meter: Meter) -> Iterator[bytes | int]:
    """Runs of output, and in its place the number of any puzzle that needs a search of its own.

    Nearly all puzzles have one solution, and their lines are made without a loop over them. The
    rest are searched again in order, so that the solutions shown do not depend on the batch.
    """
    outcome = driver.count(text, 2, meter, MOST_GUESSES, keep=True)
    others = [number for number, count in enumerate(outcome.counts) if count != 1]
    again = b"".join(text[number * LINE : (number + 1) * LINE] for number in others)
    ordered = driver.first(again, 2, meter, MOST_GUESSES)
    stats = _mean_stats(meter, len(outcome.counts))

    def line(grid: Grid, result: Result[str]) -> bytes:
        shown = (
            as_json(replace(result, method="lanes", stats=stats))
            if json
            else draw_line(grid, result)
        )
        return f"{shown}\n".encode()

    unique = line(Grid(()), Result("exact", 1, PLACEHOLDER, {"unique": True}))
    before, after = unique.split(PLACEHOLDER.encode())
    done = 0
    for place, number in enumerate([*others, len(outcome.counts)]):
        if run := outcome.solutions[done * LINE : number * LINE]:
            yield before + run[:-1].replace(b"\n", after + before) + after
        if place == len(others):
            return
        meter.check()
        done, count = number + 1, ordered.counts[place]
        if count is None:
            yield number
        else:
            grid = Grid(digits_of(text, number))
            yield line(grid, verdict(grid, [ordered.solution(place, nth) for nth in range(count)]))


def _results(found: list[int | None], meter: Meter) -> dict[int | None, Result[None]]:
    shared: dict[str, Any] = {"method": "lanes", "stats": _mean_stats(meter, len(found))}
    known = (count for count in set(found) if count is not None)
    return {count: replace(counted(count, meter.limit), **shared) for count in known}


def _mean_stats(meter: Meter, puzzles: int) -> dict[str, float]:
    """Puzzles share the lanes, so each reports an equal share of its batch's work."""
    return {name: float(f"{total / max(puzzles, 1):.3g}") for name, total in meter.stats().items()}
