"""What the public modules share: text to an instance, and keyword options to a meter."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, TypedDict, Unpack

from boughs.core import catalogue
from boughs.core.errors import InputError
from boughs.core.memory import parse_size
from boughs.core.meter import Meter
from boughs.core.puzzle import Instance, Puzzle
from boughs.core.result import Result
from boughs.core.source import Source
from boughs.tools import running


class Limits(TypedDict, total=False):
    time_limit: float | None
    memory_limit: int | str | None


class Options(Limits, total=False):
    method: str


class CountOptions(Options, total=False):
    limit: int | None


def read_one(puzzle: Puzzle[Instance], text: str, **settings: Any) -> Instance:
    """The one instance in a text, in any form that the command reads."""
    entries = list(islice(puzzle.entries(Source.of(text), settings), 2))
    if not entries:
        raise InputError("the text is empty; expected one instance")
    if len(entries) > 1:
        raise InputError("a second instance starts here; expected one", entries[1].line)
    return entries[0].instance


def solve(puzzle: Puzzle[Instance], instance: Instance, **options: Unpack[Options]) -> Result[Any]:
    _refuse_unknown(options, Options)
    method = options.pop("method", "auto")
    result = running.answer(puzzle, "solve", method, instance, meter_for(**options))
    return result._pictured(partial(_picture, puzzle.name, instance))


def count(
    puzzle: Puzzle[Instance], instance: Instance, **options: Unpack[CountOptions]
) -> Result[None]:
    _refuse_unknown(options, CountOptions)
    method = options.pop("method", "auto")
    return running.answer(puzzle, "count", method, instance, meter_for(**options))


def solutions(
    puzzle: Puzzle[Instance], instance: Instance, **options: Unpack[CountOptions]
) -> Iterator[Any]:
    """Each solution, lazily. A time or memory limit raises `Stopped`."""
    _refuse_unknown(options, CountOptions)
    method = options.pop("method", "auto")
    results = running.solutions(puzzle, method, instance, meter_for(**options))
    return (result.solution for result in results)


def judge(puzzle: Puzzle[Any], text: str, settings: Any = (), **options: Unpack[Options]) -> str:
    """The judge's exact output for its input. A time or memory limit raises `Stopped`."""
    _refuse_unknown(options, Options)
    name = options.pop("method", "auto")
    running.function_of(puzzle, name, "solve")
    assert puzzle.judge
    entries = puzzle.entries(Source.of(text), dict(settings), judge=True)
    return "".join(
        puzzle.judge.answer(entry.instance, number, puzzle.methods[name], meter_for(**options))
        for number, entry in enumerate(entries, 1)
    )


def meter_for(
    *,
    limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    **more: Any,
) -> Meter:
    """A meter for a caller's limits, which are checked first."""
    if isinstance(memory_limit, str):
        memory_limit = parse_size(memory_limit)
    if limit is not None and not isinstance(limit, int):
        raise InputError(f"limit is {limit!r}; expected a whole number")
    for name, value in {
        "limit": limit,
        "time_limit": time_limit,
        "memory_limit": memory_limit,
    }.items():
        if value is not None and not value > 0:
            raise InputError(f"{name} is {value}; expected a positive number")
    return Meter(limit=limit, time_limit=time_limit, memory_limit=memory_limit, **more)


def _refuse_unknown(options: Any, known: Any) -> None:
    for name in options.keys() - known.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")


def _picture(name: str, instance: Any, result: Result[Any]) -> str | None:
    from boughs.tools.picture import svg

    return svg(catalogue.puzzle(name), instance, result)
