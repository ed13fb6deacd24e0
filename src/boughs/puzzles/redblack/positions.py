"""What the kernel can say of a position without search. The terms and proofs are in `shortcuts`.

A *part* is a trunk, which grows from the root, with all beyond it.
"""

from boughs.native import language as k
from boughs.native import vectors as v
from boughs.native.vectors import Vector
from boughs.puzzles.redblack import sets, table
from boughs.puzzles.redblack.layout import (
    ENTRY_WORDS,
    NEGATIVE,
    SAFE,
    TRUNKS,
    Search,
)
from boughs.puzzles.redblack.table import LEAST, MOST, NOTES, PASS

SPLIT_FROM = 14
"""With fewer branches, a position is searched sooner than its parts are valued."""


@k.inline
def _size(work: Search, branches: Vector) -> int:
    return sets.total(work.byte_sums, branches)


@k.inline
def among(work: Search, branches: Vector, kind: int) -> Vector:
    return branches & sets.read(work.kinds, kind)


@k.inline
def _is_plain(work: Search, standing: Vector) -> bool:
    return not sets.some(among(work, standing, NEGATIVE))


@k.inline
def _falling(work: Search, standing: Vector, place: int) -> Vector:
    return standing & sets.read(work.falls, place)


@k.inline
def after(work: Search, standing: Vector, place: int) -> Vector:
    return standing ^ _falling(work, standing, place)


@k.inline
def _bank(work: Search, standing: Vector, turn: int) -> tuple[Vector, int]:
    """Take out the parts of one colour, and give what they are worth to the player to move.

    Safe in a plain position: their owner can score them at leisure, and all else that they offer is
    a way to pass, which by fact 2 is worth nothing.
    """
    banked, trunks = 0, among(work, standing, TRUNKS)
    if not _is_plain(work, standing):
        return standing, banked
    while sets.some(trunks):
        trunk, trunks = sets.pop(trunks)
        part = _falling(work, standing, trunk)
        own = among(work, part, turn)
        if not sets.some(own) or sets.same(own, part):
            standing = standing ^ part
            banked += _size(work, part) if sets.some(own) else -_size(work, part)
    return standing, banked


@k.inline
def _bounds(work: Search, standing: Vector, turn: int) -> tuple[int, int]:
    own, negative = among(work, standing, turn), among(work, standing, NEGATIVE)
    opposed = standing ^ own
    if sets.some(negative):
        return -_size(work, opposed ^ negative), _size(work, own ^ negative)
    least = _size(work, among(work, own, SAFE)) - _size(work, opposed)
    return least, _size(work, own) - _size(work, among(work, opposed, SAFE))


@k.routine
def known(work: Search, standing: Vector, turn: int) -> tuple[Vector, int, int, int, int]:
    """The key of what is left after banking, the banked points, and that key's entry."""
    standing, banked = _bank(work, standing, turn)
    key = table.key_for(standing, turn)
    entry = table.bucket_of(work, key)
    if not sets.same(table.key_of(entry), key):
        entry = entry + ENTRY_WORDS
    if sets.some(standing) and sets.same(table.key_of(entry), key):
        return key, banked, entry[LEAST], entry[MOST], entry[NOTES]
    least, most = _bounds(work, standing, turn)
    return key, banked, least, most, PASS


@k.inline
def _largest_part(work: Search, standing: Vector) -> Vector:
    largest, trunks = v.splat(sets.Set, 0), among(work, standing, TRUNKS)
    while sets.some(trunks):
        trunk, trunks = sets.pop(trunks)
        part = _falling(work, standing, trunk)
        if sets.count(part) > sets.count(largest):
            largest = part
    return largest


@k.inline
def rest_of(work: Search, standing: Vector) -> Vector:
    """What is left once the largest parts make up half; or nothing, if there is to be no split."""
    if not _is_plain(work, standing) or sets.count(standing) < SPLIT_FROM:
        return v.splat(sets.Set, 0)
    rest = standing
    while 2 * sets.count(rest) > sets.count(standing):
        rest = rest ^ _largest_part(work, rest)
    return rest


@k.inline
def worth_trying(work: Search, standing: Vector, own: Vector) -> Vector:
    """The cuts that have no better rival, as in `Shortcuts.cuts`."""
    in_the_way = own if _is_plain(work, standing) else standing
    tips, unseen = v.splat(sets.Set, 0), own
    while sets.some(unseen):
        place, unseen = sets.pop(unseen)
        if sets.same(_falling(work, in_the_way, place), sets.only(place)):
            tips = tips | sets.only(place)
    unseen = tips
    while sets.some(unseen):
        place, unseen = sets.pop(unseen)
        is_leaf = sets.same(_falling(work, standing, place), sets.only(place))
        if is_leaf and sets.some(tips & sets.read(work.rivals, place)):
            own = own ^ sets.only(place)
    return own


@k.inline
def promise(work: Search, place: int, standing: Vector, own: Vector) -> int:
    saved = 0 if sets.some(among(work, sets.only(place), SAFE)) else work.weights[place]
    lost = _falling(work, standing, place) ^ sets.only(place)
    own_losses = _size(work, lost & own) + _size(work, among(work, lost & own, SAFE))
    return 2 * (saved + _size(work, lost & ~own)) - own_losses
