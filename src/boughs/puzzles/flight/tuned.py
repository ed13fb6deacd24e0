"""The tuned methods, imported only when they run, and `auto`, which chooses among them."""

from dataclasses import replace

from boughs.core.meter import Meter
from boughs.core.result import Result
from boughs.puzzles.flight import textbook
from boughs.puzzles.flight.rules import Field, Route

TEXTBOOK_MOVES = 40_000
SWEEPS_A_SPEND = 12
"""About how many layers by time cost as much as one layer by budget."""


def sweep(field: Field, meter: Meter) -> Result[Route]:
    from boughs.puzzles.flight.sweep import solve

    return replace(solve(field, meter), method="sweep")


def spend(field: Field, meter: Meter) -> Result[Route]:
    from boughs.puzzles.flight.spend import solve

    return replace(solve(field, meter), method="spend")


def auto(field: Field, meter: Meter) -> Result[Route]:
    """The cost of `spend` is known beforehand, so `sweep` may run until it has cost as much."""
    cells = field.height * field.width
    states = TEXTBOOK_MOVES // (4 + min(4 * field.budget, field.height + field.width))
    if cells <= states and (found := meter.attempt(lambda: textbook.bfs(field, meter), states)):
        return replace(found, method="bfs")
    patience = SWEEPS_A_SPEND * (field.useful_budget + 1) * cells
    return meter.attempt(lambda: sweep(field, meter), patience) or spend(field, meter)
