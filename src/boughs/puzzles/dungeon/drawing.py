"""A meeting as text, for a person: each walker's route on the map, then their steps."""

from collections.abc import Iterator
from itertools import pairwise

from boughs.core.result import Result
from boughs.puzzles.dungeon.rules import WAYS, Cell, Dungeon, Meeting

WIDEST, TALLEST, GAP = 100, 100, 4
STEPS_A_LINE, MOST_STEPS = 70, 700
ARROWS = dict(zip(WAYS.values(), "^v<>", strict=True))


def draw(dungeon: Dungeon, result: Result[Meeting]) -> str:
    meeting = result.solution
    if meeting is None:
        return f"Impossible: {result.detail['reason']}."
    his, hers = (
        f"r{row + 1}c{column + 1}" for row, column in (meeting.paris[-1], meeting.helen[-1])
    )
    place = f"at {his}" if his == hers else f"exchanging {hers} and {his}"
    heading = f"They meet in {result.value:,} step{'s' * (result.value != 1)}, {place}."
    return "\n".join([heading, *_maps(dungeon, meeting), *_steps(dungeon, meeting)])


def _maps(dungeon: Dungeon, meeting: Meeting) -> list[str]:
    if dungeon.width > WIDEST or dungeon.height > TALLEST:
        return []
    his, hers = _map(dungeon, "P", meeting.paris), _map(dungeon, "H", meeting.helen)
    if 2 * dungeon.width + GAP > WIDEST:
        return [*his, "", *hers]
    return [(" " * GAP).join(pair) for pair in zip(his, hers, strict=True)]


def _map(dungeon: Dungeon, letter: str, route: tuple[Cell, ...]) -> list[str]:
    """An arrow shows how a cell was last left, and `*` where the route ends."""
    marks = {
        cell: ARROWS[after[0] - cell[0], after[1] - cell[1]]
        for cell, after in pairwise(route)
        if cell != after
    }
    marks |= {route[-1]: "*", route[0]: letter}
    return [
        "".join(marks.get((row, column), ground) for column, ground in enumerate(text))
        for row, text in enumerate(dungeon.rows)
    ]


def _steps(dungeon: Dungeon, meeting: Meeting) -> Iterator[str]:
    """His steps above hers, with `-` where rock holds her still."""
    his = meeting.steps[:MOST_STEPS]
    turned = his.translate(str.maketrans("".join(WAYS), dungeon.word))
    hers = "".join(
        "-" if cell == after else way
        for way, (cell, after) in zip(turned, pairwise(meeting.helen), strict=False)
    )
    for start in range(0, len(his), STEPS_A_LINE):
        yield f"Paris {his[start : start + STEPS_A_LINE]}"
        yield f"Helen {hers[start : start + STEPS_A_LINE]}"
    if len(meeting.steps) > MOST_STEPS:
        yield f"... and {len(meeting.steps) - MOST_STEPS:,} more; --json has all"
