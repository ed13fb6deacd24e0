"""The search engines, for a problem of your own.

A problem is a `start` state and a function `moves(state)` that gives the states one move away.
`trace(event, facts)` hears each step of the search. A limit gives the status `stopped`.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Generic, Self, TypeVar, Unpack

from boughs.core.errors import Stopped
from boughs.core.meter import Meter, Trace
from boughs.core.result import Result
from boughs.engines import backtracking, games, paths
from boughs.tools import calls, running

__all__ = ["Solutions", "backtrack", "best_play", "shortest_path"]

State = TypeVar("State", bound=Hashable)
Partial = TypeVar("Partial")
Witness = TypeVar("Witness")


def shortest_path(
    start: State,
    moves: Callable[[State], Iterable[State]],
    is_goal: Callable[[State], object],
    *,
    cost: Callable[[State, State], float] | None = None,
    heuristic: Callable[[State], float] | None = None,
    trace: Trace | None = None,
    **limits: Unpack[calls.Limits],
) -> Result[tuple[State, ...]]:
    """The distance to the nearest goal, and the states on the way, both ends included.

    A move costs 1 unless `cost(state, after)` says otherwise, and never less than 0.
    `heuristic(state)` must not exceed the true distance to a goal.
    """
    meter = _meter(trace, limits)

    def search() -> Result[tuple[State, ...]]:
        return paths.shortest_path(start, moves, is_goal, meter, cost=cost, heuristic=heuristic)

    return _answer(search, "a-star" if heuristic else "dijkstra" if cost else "bfs", meter)


def best_play(
    start: State,
    moves: Callable[[State], Iterable[State]],
    *,
    final: Callable[[State], int] | None = None,
    gain: Callable[[State, State], int] | None = None,
    pass_turn: Callable[[State], State] | None = None,
    trace: Trace | None = None,
    **limits: Unpack[calls.Limits],
) -> Result[tuple[State, ...]]:
    """A game's value for the first player, and the states of a play in which both do their best.

    The players alternate. `gain(state, after)` is what a move scores for its maker, and
    `final(state)` what the end is worth to the player whose turn it is; both are 0 by default.
    The game ends when that player has no move, unless `pass_turn(state)` gives the same position
    with the other to move: then it ends when neither has one. No play may repeat a state.
    """
    meter = _meter(trace, limits)

    def scored(state: State) -> Iterator[games.Move[State]]:
        for number, after in enumerate(moves(state)):
            yield games.Move(number, gain(state, after) if gain else 0, after)

    def search() -> Result[tuple[State, ...]]:
        best = games.best_play(start, games.Game(scored, pass_turn, final), meter)
        play = (start, *(move.state for move in best.solution or ()))
        return Result(value=best.value, solution=play)

    return _answer(search, "alpha-beta", meter)


class Solutions(Result[Partial], Generic[Partial]):
    """The result of the search for a first solution, and an iterator that goes on from there.

    Iterating gives the first solution and then each further one as it is found. The fields do not
    change meanwhile, and a limit raises `Stopped`.
    """

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Partial:
        found: Iterator[tuple[Partial, int]] = vars(self)["_found"]
        if reason := vars(self)["_stopped_by"]:
            raise Stopped(reason)
        try:
            return next(found)[0]
        except Stopped as stop:
            vars(self)["_stopped_by"] = str(stop)  # or a second try would look like the end
            raise


def backtrack(
    start: Partial,
    moves: Callable[[Partial], Iterable[Partial]],
    is_solution: Callable[[Partial], object],
    *,
    trace: Trace | None = None,
    **limits: Unpack[calls.Limits],
) -> Solutions[Partial]:
    """The first solution, depth first, with its depth as the value. Iterate to get them all.

    A solution is not extended. Nothing is remembered, so states need not be hashable, and a state
    that can be reached in two ways is searched twice.
    """
    meter = _meter(trace, limits)
    later = backtracking.backtrack(start, moves, is_solution, meter)
    first: list[tuple[Partial, int]] = []

    def search() -> Result[Partial]:
        first.extend(islice(later, 1))
        for state, depth in first:
            return Result(value=depth, solution=state)
        return Result(detail={"reason": "no state is a solution"})

    solutions: Solutions[Partial] = Solutions(**vars(_answer(search, "backtrack", meter)))
    stopped_by = solutions.status == "stopped" and solutions.detail["reason"]
    vars(solutions).update(_found=chain(first, later), _stopped_by=stopped_by)
    return solutions


def _meter(trace: Trace | None, limits: calls.Limits) -> Meter:
    calls.refuse_unknown(limits, calls.Limits)
    return calls.meter_for(trace=trace, **limits)


def _answer(search: Callable[[], Result[Witness]], method: str, meter: Meter) -> Result[Witness]:
    try:
        result = search()
    except (Stopped, MemoryError) as stop:
        result = running.stopped(stop)
    return replace(result, method=method, stats=meter.stats())
