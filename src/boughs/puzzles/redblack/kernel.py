"""Null-window search of the tree game, with a `table` of bounds and with bounds from its parts.

A *test* asks if a position is worth at least a goal to the player to move. Its answer is a lower
bound if that reaches the goal, and otherwise an upper bound. A *valuation* finds the exact value by
bisecting with tests. What needs no search is in `positions`, and the facts 1 and 2 in `shortcuts`.

Both are frames on one stack. A frame sets its stage and asks a question; when it is on top again,
`work.answer` holds the reply. A question that needs no search pushes no frame.

    valuation   NARROWING, again and again
    test        OPENING -> REST_FIRST -> REST_SECOND -> CEILING -> FLOOR -> OTHER_FLOOR
                   |                                                            |
                   +---------------------> CUTTING, once for each cut <---------+
"""

from boughs.native import language as k
from boughs.native import vectors as v
from boughs.native.buffers import I64, U64
from boughs.native.vectors import Vector
from boughs.puzzles.redblack import positions, sets, table
from boughs.puzzles.redblack.layout import (
    BLACK,
    BUCKET_WORDS,
    ENTRY_WORDS,
    FRAME_WORDS,
    RED,
    Search,
)
from boughs.puzzles.redblack.table import KEY, LEAST, MOST, NOTES, PASS, PLACE_BITS, PLACE_MASK

# A frame starts as an entry does. Its values leave out the BANKED points.
STAGE, GOAL, BANKED, BEST, CUT, CUTS_LEFT, NODES_BEFORE, FIRST, SECOND = range(5, 14)
CUTS = 16
NARROWING, OPENING, REST_FIRST, REST_SECOND, CEILING, FLOOR, OTHER_FLOOR, CUTTING = range(8)

WORST = -(1 << 62)


@k.entry
def ask_value(work: Search, standing: U64, turn: int) -> int:
    _ask_value(work, sets.read(standing, 0), turn)
    return 0


@k.entry
def ask_test(work: Search, standing: U64, turn: int, goal: int) -> int:
    _ask_test(work, sets.read(standing, 0), turn, goal)
    return 0


@k.entry
def think(work: Search, steps: int) -> int:
    """Work on the question that was asked. It is answered when `work.depth` is 0."""
    while work.depth and steps:
        steps -= 1
        frame = work.frames + (work.depth - 1) * FRAME_WORDS
        if frame[STAGE] == CUTTING:
            _weigh_cut(work, frame)
        elif frame[STAGE] == NARROWING:
            _narrow(work, frame)
        elif not _ask_of_parts(work, frame):
            _list_cuts(work, frame)
            _try_next_cut(work, frame)
    return 0


@k.entry
def adopt(work: Search, old: I64, start: int, stop: int) -> int:
    """Carry a stretch of a smaller table over into this one."""
    for at in range(start, stop, ENTRY_WORDS):
        if sets.some(table.key_of(old + at)):
            table.store(work, old + at)
    return 0


# Questions and answers


@k.inline
def _push(work: Search, stage: int, key: Vector, banked: int, least: int, most: int) -> I64:
    frame = work.frames + work.depth * FRAME_WORDS
    work.depth += 1
    v.store(frame, KEY, key)
    frame[STAGE], frame[BANKED], frame[LEAST], frame[MOST] = stage, banked, least, most
    return frame


@k.inline
def _position(frame: I64) -> tuple[Vector, int]:
    key = table.key_of(frame)
    return key & ~sets.only(PASS), BLACK if sets.some(key & sets.only(PASS)) else RED


@k.inline
def _tighten(frame: I64, bound: int) -> None:
    frame[LEAST if bound >= frame[GOAL] else MOST] = bound


@k.routine
def _ask_value(work: Search, standing: Vector, turn: int) -> None:
    key, banked, least, most, _ = positions.known(work, standing, turn)
    frame = _push(work, NARROWING, key, banked, least, most)
    frame[GOAL] = work.answer = least  # as if a first test had found what is known


@k.inline
def _narrow(work: Search, frame: I64) -> None:
    _tighten(frame, work.answer)
    if frame[LEAST] == frame[MOST]:
        work.answer = frame[BANKED] + frame[LEAST]
        work.depth -= 1
    else:
        standing, turn = _position(frame)
        frame[GOAL] = frame[LEAST] + frame[MOST] + 1 >> 1
        _ask_test(work, standing, turn, frame[GOAL])


@k.routine
def _ask_test(work: Search, standing: Vector, turn: int, goal: int) -> None:
    key, banked, least, most, notes = positions.known(work, standing, turn)
    if banked + least >= goal:
        work.answer = banked + least
    elif banked + most < goal:
        work.answer = banked + most
    else:
        frame = _push(work, OPENING, key, banked, least, most)
        frame[GOAL], frame[NOTES], frame[NODES_BEFORE] = goal - banked, notes, work.nodes
        frame[CUT] = PASS
        work.nodes += 1


@k.routine
def _conclude(work: Search, frame: I64, bound: int) -> None:
    _tighten(frame, bound)
    nodes = (frame[NOTES] >> PLACE_BITS) + work.nodes - frame[NODES_BEFORE]
    best_cut = frame[CUT] if bound >= frame[GOAL] else frame[NOTES] & PLACE_MASK
    frame[NOTES] = nodes << PLACE_BITS | best_cut
    table.store(work, frame)
    work.answer = frame[BANKED] + bound
    work.depth -= 1


# Bounds from the parts


@k.inline
def _ask_of_parts(work: Search, frame: I64) -> bool:
    """Take one step towards settling a test from two halves alone. False once that has failed.

    The main parts M and the rest R are separate games. With first(X) and second(X) for what the
    player gets in X by moving first or second there,

        first(M) + second(R)  <=  first(M + R)  <=  first(M) + first(R)
        second(M) + first(R)  <=  first(M + R)

    Safe in a plain position (Milnor, "Sums of positional games", 1953): either player can hold the
    other to these by always replying in the half just played in, or by fact 2 with a pass.
    """
    standing, turn = _position(frame)
    stage, goal, reply = frame[STAGE], frame[GOAL], work.answer
    frame[STAGE] = stage + 1
    rest = positions.rest_of(work, standing)
    main = standing ^ rest
    if stage == OPENING:
        if not sets.some(rest):
            return False
        _ask_value(work, rest, turn)
    elif stage == REST_FIRST:
        frame[FIRST] = reply
        _ask_value(work, rest, 1 - turn)
    elif stage == REST_SECOND:
        frame[SECOND] = -reply
        _ask_test(work, main, turn, goal - frame[FIRST])
    elif stage == CEILING and reply + frame[FIRST] < goal:
        _conclude(work, frame, reply + frame[FIRST])
    elif stage == CEILING:
        _ask_test(work, main, turn, goal - frame[SECOND])
    elif stage == FLOOR and reply + frame[SECOND] >= goal:
        _conclude(work, frame, reply + frame[SECOND])
    elif stage == FLOOR:
        _ask_test(work, main, 1 - turn, frame[FIRST] - goal + 1)
    elif frame[FIRST] - reply >= goal:
        _conclude(work, frame, frame[FIRST] - reply)
    else:
        return False
    return True


# The cuts


@k.inline
def _queue(frame: I64, place: int, promise: int) -> None:
    """Keep the cuts in ascending order of promise. They are taken from the end."""
    cuts, at, cut = frame + CUTS, frame[CUTS_LEFT], promise << PLACE_BITS | place
    while at and cuts[at - 1] > cut:
        cuts[at] = cuts[at - 1]
        at -= 1
    cuts[at] = cut
    frame[CUTS_LEFT] += 1


@k.inline
def _list_cuts(work: Search, frame: I64) -> None:
    """Queue the cuts that are still in doubt. One that is known to reach the goal ends that."""
    standing, turn = _position(frame)
    own = positions.among(work, standing, turn)
    frame[STAGE], frame[BEST], frame[CUTS_LEFT] = CUTTING, WORST, 0
    if not sets.some(own):
        _queue(frame, PASS, 0)
    cuts = ahead = positions.worth_trying(work, standing, own)
    while sets.some(ahead):
        place, ahead = sets.pop(ahead)
        bucket = table.bucket_of(
            work, table.key_for(positions.after(work, standing, place), 1 - turn)
        )
        k.prefetch(bucket, 0)
        k.prefetch(bucket, BUCKET_WORDS - 1)
    while sets.some(cuts):
        place, cuts = sets.pop(cuts)
        _, banked, least, most, _ = positions.known(
            work, positions.after(work, standing, place), 1 - turn
        )
        gain = work.weights[place] - banked
        if gain - most >= frame[GOAL]:
            frame[BEST], frame[CUT] = gain - most, place
            return
        if gain - least < frame[GOAL]:
            frame[BEST] = max(frame[BEST], gain - least)
        elif place == frame[NOTES] & PLACE_MASK:
            _queue(frame, place, -WORST >> PLACE_BITS)
        else:
            _queue(frame, place, positions.promise(work, place, standing, own))


@k.inline
def _try_next_cut(work: Search, frame: I64) -> None:
    if frame[BEST] >= frame[GOAL] or not frame[CUTS_LEFT]:
        _conclude(work, frame, frame[BEST])
        return
    standing, turn = _position(frame)
    frame[CUTS_LEFT] -= 1
    place = frame[CUT] = frame[CUTS + frame[CUTS_LEFT]] & PLACE_MASK
    _ask_test(
        work,
        positions.after(work, standing, place),
        1 - turn,
        work.weights[place] - frame[GOAL] + 1,
    )


@k.inline
def _weigh_cut(work: Search, frame: I64) -> None:
    frame[BEST] = max(frame[BEST], work.weights[frame[CUT]] - work.answer)
    _try_next_cut(work, frame)
