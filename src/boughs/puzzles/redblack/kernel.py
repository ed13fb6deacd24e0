"""Null-window search of the tree game, with a table of bounds and with bounds from its parts.

A *test* asks if a position is worth at least a goal to the player to move. Its answer is a lower
bound if that reaches the goal, and otherwise an upper bound. A *valuation* finds the exact value by
bisecting with tests. The terms, the facts 1 and 2, and the proofs of the bounds and of the rule for
rivals are in `shortcuts`.

Both are frames on one stack. A frame sets its stage and asks a question; when it is on top again,
`work.answer` holds the reply. A question that needs no search pushes no frame.

    valuation   NARROWING, again and again
    test        OPENING -> REST_FIRST -> REST_SECOND -> CEILING -> FLOOR -> OTHER_FLOOR
                   |                                                            |
                   +---------------------> CUTTING, once for each cut <---------+

A bucket of the table is one cache line. Its first entry keeps what took most work to find, and its
second what came last.

    +---------------------+-------+------+----------------------+
    | standing << 1, turn | least | most | nodes << 6, best cut |  x 2
    +---------------------+-------+------+----------------------+
"""

from boughs.native import language as k
from boughs.native.buffers import I64
from boughs.puzzles.redblack.layout import BUCKET_WORDS, ENTRY_WORDS, FRAME_WORDS, Search

KEY, LEAST, MOST, NOTES = range(ENTRY_WORDS)
# A frame starts as an entry does. Its values leave out the BANKED points.
STAGE, GOAL, BANKED, BEST, CUT, CUTS_LEFT, NODES_BEFORE, MAIN, FIRST, SECOND = range(4, 14)
CUTS = 16
NARROWING, OPENING, REST_FIRST, REST_SECOND, CEILING, FLOOR, OTHER_FLOOR, CUTTING = range(8)

PLACE_BITS = 6
PLACE_MASK = (1 << PLACE_BITS) - 1
PASS = 63
"""In place of a cut. Nothing falls with it, and it weighs nothing."""
WORST = -(1 << 62)
GOLDEN_RATIO = -0x61C8864680B583EB
SPLIT_FROM = 14
"""With fewer branches, a position is searched sooner than its parts are valued."""


@k.entry
def ask_value(work: Search, standing: int, turn: int) -> int:
    _ask_value(work, standing, turn)
    return 0


@k.entry
def ask_test(work: Search, standing: int, turn: int, goal: int) -> int:
    _ask_test(work, standing, turn, goal)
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
        if old[at + KEY]:
            _store(work, old + at)
    return 0


# The table


@k.inline
def _bucket(work: Search, key: int) -> int:
    return k.shift_right(key * GOLDEN_RATIO, 64 - work.table_bits) * BUCKET_WORDS


@k.inline
def _store(work: Search, entry: I64) -> None:
    table, at = work.table, _bucket(work, entry[KEY])
    if table[at + KEY] != entry[KEY]:
        if entry[NOTES] < table[at + NOTES]:
            at += ENTRY_WORDS
        else:
            for word in range(ENTRY_WORDS):
                table[at + ENTRY_WORDS + word] = table[at + word]
    for word in range(ENTRY_WORDS):
        table[at + word] = entry[word]


# What is known without search


@k.inline
def _size(work: Search, branches: int) -> int:
    total = 0
    for byte in range(8):
        total += work.byte_sums[byte << 8 | branches >> 8 * byte & 0xFF]
    return total


@k.inline
def _bank(work: Search, standing: int, own: int) -> tuple[int, int]:
    """Take out the parts of one colour, and give what they are worth to the player to move.

    Safe in a plain position: their owner can score them at leisure, and all else that they offer is
    a way to pass, which by fact 2 is worth nothing.
    """
    banked = 0
    trunks = 0 if standing & work.negative else standing & work.trunks
    while trunks:
        part = standing & work.falls[k.lowest_bit(trunks)]
        trunks &= trunks - 1
        if not part & own or not part & ~own:
            standing ^= part
            banked += _size(work, part) if part & own else -_size(work, part)
    return standing, banked


@k.inline
def _bounds(work: Search, standing: int, turn: int) -> tuple[int, int]:
    own = standing & work.colours[turn]
    opposed, negative = standing ^ own, standing & work.negative
    if negative:
        return -_size(work, opposed ^ negative), _size(work, own ^ negative)
    least = _size(work, own & work.safe) - _size(work, opposed)
    return least, _size(work, own) - _size(work, opposed & work.safe)


@k.routine
def _known(work: Search, standing: int, turn: int) -> tuple[int, int, int, int, int]:
    """The key of what is left after banking, the banked points, and that key's entry."""
    standing, banked = _bank(work, standing, work.colours[turn])
    key = standing << 1 | turn
    table, at = work.table, _bucket(work, key)
    if table[at + KEY] != key:
        at += ENTRY_WORDS
    if standing and table[at + KEY] == key:
        return key, banked, table[at + LEAST], table[at + MOST], table[at + NOTES]
    least, most = _bounds(work, standing, turn)
    return key, banked, least, most, PASS


# Questions and answers


@k.inline
def _push(work: Search, stage: int, key: int, banked: int, least: int, most: int) -> I64:
    frame = work.frames + work.depth * FRAME_WORDS
    work.depth += 1
    frame[STAGE], frame[KEY], frame[BANKED] = stage, key, banked
    frame[LEAST], frame[MOST] = least, most
    return frame


@k.inline
def _position(frame: I64) -> tuple[int, int]:
    return k.shift_right(frame[KEY], 1), frame[KEY] & 1


@k.inline
def _tighten(frame: I64, bound: int) -> None:
    frame[LEAST if bound >= frame[GOAL] else MOST] = bound


@k.routine
def _ask_value(work: Search, standing: int, turn: int) -> None:
    key, banked, least, most, _ = _known(work, standing, turn)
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
def _ask_test(work: Search, standing: int, turn: int, goal: int) -> None:
    key, banked, least, most, notes = _known(work, standing, turn)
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
    _store(work, frame)
    work.answer = frame[BANKED] + bound
    work.depth -= 1


# Bounds from the parts


@k.inline
def _largest_part(work: Search, standing: int) -> int:
    """A part is a trunk, which grows from the root, with all that stands beyond it."""
    largest, trunks = 0, standing & work.trunks
    while trunks:
        part = standing & work.falls[k.lowest_bit(trunks)]
        trunks &= trunks - 1
        if k.popcount(part) > k.popcount(largest):
            largest = part
    return largest


@k.inline
def _main_parts(work: Search, standing: int) -> int:
    """The largest parts, up to half of the branches; or all, if there is to be no split."""
    if standing & work.negative or k.popcount(standing) < SPLIT_FROM:
        return standing
    main = 0
    while 2 * k.popcount(main) < k.popcount(standing):
        main |= _largest_part(work, standing ^ main)
    return main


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
    if stage == OPENING:
        frame[MAIN] = _main_parts(work, standing)
        if frame[MAIN] == standing:
            return False
        _ask_value(work, standing ^ frame[MAIN], turn)
    elif stage == REST_FIRST:
        frame[FIRST] = reply
        _ask_value(work, standing ^ frame[MAIN], 1 - turn)
    elif stage == REST_SECOND:
        frame[SECOND] = -reply
        _ask_test(work, frame[MAIN], turn, goal - frame[FIRST])
    elif stage == CEILING and reply + frame[FIRST] < goal:
        _conclude(work, frame, reply + frame[FIRST])
    elif stage == CEILING:
        _ask_test(work, frame[MAIN], turn, goal - frame[SECOND])
    elif stage == FLOOR and reply + frame[SECOND] >= goal:
        _conclude(work, frame, reply + frame[SECOND])
    elif stage == FLOOR:
        _ask_test(work, frame[MAIN], 1 - turn, frame[FIRST] - goal + 1)
    elif frame[FIRST] - reply >= goal:
        _conclude(work, frame, frame[FIRST] - reply)
    else:
        return False
    return True


# The cuts


@k.inline
def _worth_trying(work: Search, standing: int, own: int) -> int:
    """The cuts that have no better rival, as in `Shortcuts.cuts`."""
    in_the_way = standing if standing & work.negative else own
    tips = leaves = 0
    unseen = own
    while unseen:
        bit, falls = unseen & -unseen, work.falls[k.lowest_bit(unseen)]
        unseen ^= bit
        tips |= bit if in_the_way & falls == bit else 0
        leaves |= bit if standing & falls == bit else 0
    while leaves:
        own ^= leaves & -leaves if tips & work.rivals[k.lowest_bit(leaves)] else 0
        leaves &= leaves - 1
    return own


@k.inline
def _promise(work: Search, place: int, standing: int, own: int) -> int:
    saved = 0 if work.safe >> place & 1 else work.weights[place]
    lost = standing & work.falls[place] & ~(1 << place)
    if not lost:
        return 2 * saved
    own_losses = _size(work, lost & own) + _size(work, lost & own & work.safe)
    return 2 * (saved + _size(work, lost & ~own)) - own_losses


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
    own = standing & work.colours[turn]
    frame[STAGE], frame[BEST], frame[CUTS_LEFT] = CUTTING, WORST, 0
    if not own:
        _queue(frame, PASS, 0)
    cuts = ahead = _worth_trying(work, standing, own)
    while ahead:
        after = standing & ~work.falls[k.lowest_bit(ahead)]
        k.prefetch(work.table, _bucket(work, after << 1 | 1 - turn))
        ahead &= ahead - 1
    while cuts:
        place = k.lowest_bit(cuts)
        cuts &= cuts - 1
        _, banked, least, most, _ = _known(work, standing & ~work.falls[place], 1 - turn)
        gain = work.weights[place] - banked
        if gain - most >= frame[GOAL]:
            frame[BEST], frame[CUT] = gain - most, place
            return
        if gain - least < frame[GOAL]:
            frame[BEST] = max(frame[BEST], gain - least)
        elif place == frame[NOTES] & PLACE_MASK:
            _queue(frame, place, -WORST >> PLACE_BITS)
        else:
            _queue(frame, place, _promise(work, place, standing, own))


@k.inline
def _try_next_cut(work: Search, frame: I64) -> None:
    if frame[BEST] >= frame[GOAL] or not frame[CUTS_LEFT]:
        _conclude(work, frame, frame[BEST])
        return
    standing, turn = _position(frame)
    frame[CUTS_LEFT] -= 1
    place = frame[CUT] = frame[CUTS + frame[CUTS_LEFT]] & PLACE_MASK
    _ask_test(work, standing & ~work.falls[place], 1 - turn, work.weights[place] - frame[GOAL] + 1)


@k.inline
def _weigh_cut(work: Search, frame: I64) -> None:
    frame[BEST] = max(frame[BEST], work.weights[frame[CUT]] - work.answer)
    _try_next_cut(work, frame)
