"""Is this a cover? Decided by tallying what the chosen options hold."""

from collections import defaultdict

from boughs.core.errors import require
from boughs.core.result import Result
from boughs.puzzles.cover.rules import Problem, Solution


def check(problem: Problem, result: Result[Solution]) -> None:
    chosen = result.solution or ()
    require(result.value == len(chosen), "the value is not the number of options chosen")
    require(len(set(chosen)) == len(chosen), "an option is chosen twice")
    uses: defaultdict[int, list[int]] = defaultdict(list)
    for option in chosen:
        require(0 <= option < len(problem.options), "there is no such option")
        items = problem.options[option]
        require(items and min(items) < problem.primary, "an option has no primary item")
        for item, colour in zip(items, problem.colours_of(option), strict=True):
            uses[item].append(colour)
    for item in range(problem.primary):
        least, most = problem.bounds_of(item)
        times = len(uses.pop(item, ()))
        require(least <= times <= most, "a primary item is covered too often or too seldom")
    for first, *others in uses.values():
        agreed = all(first and colour == first for colour in others)
        require(agreed, "a secondary item is shared without a common colour")
