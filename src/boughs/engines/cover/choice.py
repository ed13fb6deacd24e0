"""Which search runs. Density can be read off the matrix; whether a memo pays has to be tried."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain

from boughs.core.meter import Meter
from boughs.engines.cover import parts
from boughs.engines.cover.bits import MOST_WORDS, BitSearch, Encoding
from boughs.engines.cover.cells import CellSearch, MemoSearch
from boughs.engines.cover.matrix import Matrix
from boughs.engines.cover.search import Search

SEARCHES: dict[str, type[Search]] = {"bits": BitSearch, "cells": CellSearch, "memo": MemoSearch}
LEAD_OVER_MEMO = {"bits": 16, "cells": 3}
"""About how many nodes a plain search visits in the time that the memo takes for one."""
WORDS_PER_HIDDEN_ENTRY = 24
"""About how many words `bits` sifts and tallies, all the way down, for what `cells` pays a node."""
SAMPLE = 10_000
SHORTEST_TRIAL = 1 << 19
TRIAL_STEPS_PER_ENTRY = 16
LONGEST_TRIAL = 1 << 28
TRIAL_SHARE = 0.02


def count(matrix: Matrix, meter: Meter, method: str) -> tuple[int, str]:
    """The number of covers, or one that has reached the meter's limit, and the method that ran."""
    if method == "auto":
        method = plain_method(matrix, meter)
        memo = MemoSearch(matrix, meter)
        memo.start()
        if _survives_trial(memo, meter.limit, method):
            return memo.found, _name_of(memo)
        del memo
    if method != "memo" and meter.limit is None:
        work = partial(_count_part, SEARCHES[method], matrix)
        return sum(meter.spread("cover-by-options", work, parts.split(matrix, meter))), method
    search = SEARCHES[method](matrix, meter)
    search.start()
    return search.count(meter.limit), method


def covers(matrix: Matrix, meter: Meter, method: str) -> tuple[Iterator[list[int]], str]:
    """The covers, lazily, and the method that finds them. Here a memo can only save dead ends."""
    if method == "auto":
        method = plain_method(matrix, meter)
        memo = MemoSearch(matrix, meter)
        memo.start(listing=True)
        if _survives_trial(memo, 1, method) and (memo.done or _suits_listing(memo, method)):
            return memo.covers(), _name_of(memo)
        del memo
    search = SEARCHES[method](matrix, meter)
    search.start(listing=True)
    return search.covers(), method


def plain_method(matrix: Matrix, meter: Meter) -> str:
    """`bits` looks at every live option, `cells` only at those that clash with the one taken."""
    if matrix.items > 64 * MOST_WORDS or not matrix.options:
        return "cells"
    with meter.scope():
        words = Encoding(matrix, meter).words
    sample = matrix.options[:: matrix.entries() // SAMPLE + 1]
    sizes = Counter(chain.from_iterable(sample)).values()
    # The share of the options that clash with a random one, at most, times their mean length.
    hidden = sum(size * size for size in sizes) / len(sample) ** 2 * sum(sizes) / len(sample)
    return "bits" if words <= min(MOST_WORDS, WORDS_PER_HIDDEN_ENTRY * hidden) else "cells"


def _survives_trial(memo: MemoSearch, wanted: int | None, rival: str) -> bool:
    """Run the memo to the end while it pays, or costs a small share of what its rival would."""
    lead = LEAD_OVER_MEMO[rival]
    shortest = SHORTEST_TRIAL + TRIAL_STEPS_PER_ENTRY * len(memo.work.cells)
    while not memo.has(wanted):
        memo.advance(wanted)
        steps = memo.work.steps
        if steps < shortest or memo.gain >= lead or memo.has(wanted):
            continue
        if steps > LONGEST_TRIAL or memo.share_done() > TRIAL_SHARE * memo.gain / lead:
            return False
    return True


def _suits_listing(memo: MemoSearch, rival: str) -> bool:
    """Having found one cover, should the memo's search go on to the others?"""
    return rival == "cells" or memo.gain >= LEAD_OVER_MEMO[rival]


def _name_of(memo: MemoSearch) -> str:
    return "memo" if memo.work.hits else "cells"


def _count_part(kind: type[Search], matrix: Matrix, pieces: list[int], meter: Meter) -> int:
    search, total = kind(matrix, meter), 0
    for allowed in pieces:
        search.start(allowed)
        total += search.count()
    return total
