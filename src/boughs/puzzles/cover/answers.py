"""From a search that lists covers to the answers of `solve`, `count` and `solve --all`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from math import gcd

from boughs.core.errors import quoted
from boughs.core.meter import Meter
from boughs.core.puzzle import Method
from boughs.core.result import Result, counted
from boughs.puzzles.cover.rules import Problem, Solution

Search = Callable[[Problem, Meter], Iterator[list[int]]]


def method_of(search: Search) -> Method[Problem]:
    def solve(problem: Problem, meter: Meter) -> Result[Solution]:
        return next(solutions(problem, meter), None) or unsolvable(simple_fault(problem))

    def count(problem: Problem, meter: Meter) -> Result[None]:
        return counted(sum(1 for _ in islice(search(problem, meter), meter.limit)), meter.limit)

    def solutions(problem: Problem, meter: Meter) -> Iterator[Result[Solution]]:
        return (solved(problem, chosen) for chosen in search(problem, meter))

    return Method(solve, count, solutions)


def solved(problem: Problem, chosen: Iterable[int], method: str = "") -> Result[Solution]:
    solution = tuple(sorted(chosen))
    detail = {"options": [problem.spell(option) for option in solution]}
    return Result("exact", len(solution), solution, detail, method)


def unsolvable(fault: str | None, method: str = "") -> Result[Solution]:
    reason = fault or "no item is plainly at fault, but every way to choose options fails"
    return Result(detail={"reason": reason}, method=method)


def simple_fault(problem: Problem) -> str | None:
    """A reason why there can be no cover that takes no search to see."""
    return _starved_item(problem) or _indivisible_total(problem)


def _starved_item(problem: Problem) -> str | None:
    supply = Counter(chain.from_iterable(problem.options))
    for item in range(problem.primary):
        least, _ = problem.bounds_of(item)
        if supply[item] < least:
            name = quoted(problem.items[item])
            if not supply[item]:
                return f"no option covers item {name}"
            return f"item {name} needs {least} options and is in only {supply[item]}"
    return None


def _indivisible_total(problem: Problem) -> str | None:
    """If every option covers a multiple of k primary items, so does every set of options."""
    if any(least < most for least, most in problem.bounds):
        return None
    wanted, step = sum(least for least, _ in problem.bounds) or problem.primary, 0
    for option in problem.options:
        step = gcd(
            step, sum(map(problem.primary.__gt__, option)) if problem.secondary else len(option)
        )
        if step and not wanted % step:
            return None  # the step can only fall to one of its divisors
    if not step:
        return None
    return f"{wanted} primary items are to be covered, but options cover them {step} at a time"
