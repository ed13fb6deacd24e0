"""The methods that run on kernels. Those are imported only when they are needed."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from boughs.core.meter import Meter
from boughs.puzzles.cover.answers import indivisible_total
from boughs.puzzles.cover.rules import Problem
from boughs.puzzles.cover.textbook import dancing_links

if TYPE_CHECKING:
    from boughs.engines.cover.matrix import Matrix

PLAIN_WORK = 100_000
"""`auto` gives Dancing Links so many nodes, times the size of the problem, before it escalates."""
LEAST_SIZE = 200
FEWEST_NODES = 30


def covers(
    method: str, problem: Problem, meter: Meter, wanted: int | None
) -> tuple[Iterator[list[int]], str]:
    if method == "auto" and (found := _at_once(problem, meter, wanted)) is not None:
        return iter(found), "dlx"
    from boughs.engines.cover import choice

    return choice.covers(_matrix(problem), meter, method)


def count(method: str, problem: Problem, meter: Meter) -> tuple[int, str]:
    if method == "auto" and (found := _at_once(problem, meter, meter.limit)) is not None:
        return len(found), "dlx"
    from boughs.engines.cover import choice

    return choice.count(_matrix(problem), meter, method)


def _at_once(problem: Problem, meter: Meter, wanted: int | None) -> list[list[int]] | None:
    """The covers wanted, if plain Python finds them sooner than a kernel could be loaded."""
    if indivisible_total(problem):
        return []
    nodes = PLAIN_WORK // (LEAST_SIZE + 4 * len(problem.items) + sum(map(len, problem.options)))
    if nodes < FEWEST_NODES:
        return None
    return meter.attempt(lambda: list(islice(dancing_links(problem, meter), wanted)), nodes)


def _matrix(problem: Problem) -> "Matrix":
    from boughs.engines.cover.matrix import Matrix

    return Matrix(
        problem.primary, problem.options, problem.secondary, problem.colours, problem.bounds
    )
