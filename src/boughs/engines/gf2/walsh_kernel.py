"""The Walsh-Hadamard transform, a block of choices at a time (see `walsh_layout` for their bits).

The lane bits are transformed already: each term is a vector of its score under all 32 of them.
The block number only gives each term a sign. That leaves the place bits, three to a pass:

    terms   | +3 -3 +3 ... | -1 -1 +1 ... | ...      each added, with its sign, at its offset
    block   | place 0      | place 1      | ...      after the passes: the score of each choice
"""

from boughs.engines.gf2.walsh_layout import LANES, PASS_BITS, Scan
from boughs.native import language as k
from boughs.native import vectors as v
from boughs.native.buffers import I16, I32, Buffer

Narrow = v.Shape(I16, LANES)
Wide = v.Shape(I32, LANES)
Four = tuple[v.Vector, v.Vector, v.Vector, v.Vector]


@k.inline
def add_up_terms(shape: v.Shape, work: Scan, terms: Buffer, block: Buffer, number: int) -> None:
    for at in range(0, work.size, LANES):
        v.store(block, at, v.splat(shape, 0))
    for term in range(work.terms):
        at, scores = work.offsets[term], v.load(shape, terms, term * LANES)
        sign = 1 - 2 * (k.popcount(work.highs[term] & number) & 1)
        v.store(block, at, v.load(shape, block, at) + scores * sign)


@k.inline
def transform_four(shape: v.Shape, block: Buffer, gap: int) -> Four:
    a, b = v.load(shape, block, 0), v.load(shape, block, gap)
    c, d = v.load(shape, block, 2 * gap), v.load(shape, block, 3 * gap)
    return (a + b) + (c + d), (a - b) + (c - d), (a + b) - (c + d), (a - b) - (c - d)


@k.inline
def butterfly(block: Buffer, gap: int, low: v.Vector, high: v.Vector) -> v.Vector:
    """Store the sum and the difference, and give the greater."""
    v.store(block, 0, low + high)
    v.store(block, gap, low - high)
    return v.maximum(low + high, low - high)


@k.inline
def transform_eight(shape: v.Shape, block: Buffer, gap: int) -> v.Vector:
    """Transform eight vectors that are `gap` apart, in place, and give the greatest."""
    low, high = transform_four(shape, block, gap), transform_four(shape, block + 4 * gap, gap)
    top = butterfly(block, 4 * gap, low[0], high[0])
    top = v.maximum(top, butterfly(block + gap, 4 * gap, low[1], high[1]))
    top = v.maximum(top, butterfly(block + 2 * gap, 4 * gap, low[2], high[2]))
    return v.maximum(top, butterfly(block + 3 * gap, 4 * gap, low[3], high[3]))


@k.inline
def transform(shape: v.Shape, block: Buffer, size: int) -> int:
    """Transform a block, and give its best score, or zero if that is more."""
    gap = LANES
    while gap << PASS_BITS < size:
        group = 0
        while group < size:
            for at in range(group, group + gap, LANES):
                transform_eight(shape, block + at, gap)
            group += gap << PASS_BITS
        gap <<= PASS_BITS
    top = v.splat(shape, 0)
    for at in range(0, gap, LANES):
        top = v.maximum(top, transform_eight(shape, block + at, gap))
    return v.greatest(top)


@k.inline
def scan(shape: v.Shape, work: Scan, terms: Buffer, block: Buffer, start: int, stop: int) -> int:
    """Only a strictly better score replaces the best, so the smallest choice wins a tie."""
    for number in range(start, stop):
        add_up_terms(shape, work, terms, block, number)
        if transform(shape, block, work.size) > work.best_score:
            for at in range(work.size):
                if block[at] > work.best_score:
                    work.best_score = block[at]
                    work.best_choice = number * work.size + at
    return work.best_score


@k.entry
def scan_narrow(work: Scan, terms: I16, block: I16, start: int, stop: int) -> int:
    return scan(Narrow, work, terms, block, start, stop)


@k.entry
def scan_wide(work: Scan, terms: I32, block: I32, start: int, stop: int) -> int:
    return scan(Wide, work, terms, block, start, stop)
