"""A board's parents as a formula, with a variable for each cell of each earlier generation.

One step back, each cell's rule is spelled out over its neighbours, with no other variables.
Further back that is too bulky, so neighbours are counted by unary adders (Bailleux and Boufkhad's
totalizer), laid out so that adjacent cells share most of theirs.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, count, groupby, product
from math import comb
from typing import NamedTuple

from boughs.puzzles.life.rules import Board, Cell, Rule

Clause = list[int]
Unary = tuple[int, ...]
"""A number as literals: `unary[n - 1]` says that it is at least n."""

NEVER = 1
"""The variable that is always false. It stands for the cells outside the field."""


class Ban(NamedTuple):
    """A cell may not have `least` to `most` neighbours while it is `alive` (None: at all)."""

    alive: bool | None
    least: int
    most: int

    def size(self) -> tuple[int, int]:
        """How many clauses spell this out, and how long each is."""
        clauses = comb(8, self.least) * comb(8 - self.least, 8 - self.most)
        return clauses, self.least + 8 - self.most

    def unless(self, cell: int) -> Clause:
        return [] if self.alive is None else [-cell if self.alive else cell]


class Formula:
    """Its methods yield clauses. `parent` has the variables of the earliest generation."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._fresh = count(NEVER + 1)
        self._sums: dict[tuple[Unary, Unary], Unary] = {}
        self._pending: list[Clause] = []
        self.parent = self._variables(board.generations)

    def clauses(self) -> Iterator[Clause]:
        board = self.board
        yield [-NEVER]
        yield from ([variable, -variable] for variable in self.parent.values())  # name them all
        follow = self._spelled_out if board.generations == 1 else self._through_adders
        before = self.parent
        for steps_back in reversed(range(board.generations)):
            if steps_back:
                after = self._variables(steps_back)
            else:
                after = {cell: -NEVER if live else NEVER for cell, live in board.wanted().items()}
            for cell, fate in (after | dict.fromkeys(board.rim(), NEVER)).items():
                for lives, other_fate in ((True, -fate), (False, fate)):
                    if other_fate != -NEVER:
                        yield from follow(before, cell, _bans(board.rule, lives), other_fate)
            before = after

    def tally(
        self, rectangle: Sequence[Sequence[int]], most: int
    ) -> tuple[Unary, Iterator[Clause]]:
        """A number, cut off at `most`, that is no less than how many of the literals hold."""
        if len(rectangle) == len(rectangle[0]) == 1:
            return (rectangle[0][0],), iter(())
        if len(rectangle) < len(rectangle[0]):
            rectangle = list(zip(*rectangle, strict=True))
        half = len(rectangle) // 2
        left, left_clauses = self.tally(rectangle[:half], most)
        right, right_clauses = self.tally(rectangle[half:], most)
        total = self._number(min(most, len(left) + len(right)))
        parts = left_clauses, right_clauses, _at_least(left, right, total)
        return total, (clause for part in parts for clause in part)

    def _variables(self, steps_back: int) -> dict[Cell, int]:
        return {cell: next(self._fresh) for cell in self.board.field(steps_back)}

    def _number(self, most: int) -> Unary:
        return tuple(next(self._fresh) for _ in range(most))

    def _spelled_out(
        self, before: dict[Cell, int], cell: Cell, bans: Sequence[Ban], _: int
    ) -> Iterator[Clause]:
        """No `least` neighbours are alive while `8 - most` others are dead."""
        around = [before.get(other, NEVER) for other in self.board.neighbours(cell)]
        for ban in bans:
            excuse = ban.unless(before.get(cell, NEVER))
            for live, dead in _choices(ban.least, 8 - ban.most):
                clause = [-around[at] for at in live] + [around[at] for at in dead] + excuse
                if -NEVER not in clause:
                    yield clause

    def _through_adders(
        self, before: dict[Cell, int], cell: Cell, bans: Sequence[Ban], other_fate: int
    ) -> Iterator[Clause]:
        at_least = (-NEVER, *self._neighbours(before, cell), *[NEVER] * 9)
        yield from self._pending
        self._pending.clear()
        for ban in bans:
            excuse = ban.unless(before.get(cell, NEVER))
            yield [other_fate, -at_least[ban.least], at_least[ban.most + 1], *excuse]

    def _neighbours(self, before: dict[Cell, int], cell: Cell) -> Unary:
        """Rows and columns are paired off, so that two cells share each sum of two or four."""
        row, column = cell
        mate, far = (row + 1, row - 1) if row % 2 == 0 else (row - 1, row + 1)
        near, away = (column + 1, column - 1) if column % 2 == 0 else (column - 1, column + 1)

        def one(y: int, x: int) -> Unary:
            if self.board.boundary == "torus":
                y, x = y % self.board.height, x % self.board.width
            return (before[y, x],) if (y, x) in before else ()

        add = self._add
        sides = add(*(add(one(row, x), one(mate, x)) for x in (near, away)))
        rest = add(add(one(far, column), one(far, near)), add(one(far, away), one(mate, column)))
        return add(sides, rest)

    def _add(self, left: Unary, right: Unary) -> Unary:
        """Their sum, as far as the rule tells numbers apart."""
        if not left or not right:
            return left or right
        key = min(left, right), max(left, right)
        if key not in self._sums:
            most = 1 + max((*self.board.rule.births, *self.board.rule.survivals), default=0)
            total = self._sums[key] = self._number(min(most, len(left) + len(right)))
            self._pending += [*_at_least(left, right, total), *_at_most(left, right, total)]
        return self._sums[key]


def _at_least(left: Unary, right: Unary, total: Unary) -> Iterator[Clause]:
    for i in range(min(len(left), len(total)) + 1):
        for j in range(not i, min(len(right), len(total) - i) + 1):
            yield [total[i + j - 1], *(-part[n - 1] for part, n in ((left, i), (right, j)) if n)]


def _at_most(left: Unary, right: Unary, total: Unary) -> Iterator[Clause]:
    for i, j in product(range(len(left) + 1), range(len(right) + 1)):
        if i + j < len(total):
            yield [-total[i + j], *left[i : i + 1], *right[j : j + 1]]


@cache
def _bans(rule: Rule, lives: bool) -> list[Ban]:
    """Bans that leave just the neighbourhoods in which a cell lives, or just those where not."""
    wrong = {
        alive: {n for n in range(9) if rule.lives(alive, n) != lives} for alive in (False, True)
    }
    always = wrong[False] & wrong[True]
    bans = [Ban(None, run[0], run[-1]) for run in _runs(always)]
    for alive, numbers in wrong.items():
        for run in _runs(numbers):
            if left := [number for number in run if number not in always]:
                spans = Ban(alive, run[0], run[-1]), Ban(alive, left[0], left[-1])
                bans.append(min(spans, key=Ban.size))
    return bans


def _runs(numbers: set[int]) -> list[list[int]]:
    return [list(run) for inside, run in groupby(range(9), numbers.__contains__) if inside]


@cache
def _choices(first: int, second: int) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The ways to pick so many of eight places, and so many of the others."""
    return [
        (some, others)
        for some in combinations(range(8), first)
        for others in combinations(sorted(set(range(8)).difference(some)), second)
    ]
