"""The memory of the vector search.

A node of the search is 81 sets of candidates, nine bits each, and the number of its puzzle. A page
holds one node to a lane, so a cell of all its nodes is one vector:

              lane 0  lane 1  ...  lane 31
    cell 0    [ 16 bits each: bit d - 1 is set if digit d is a candidate ]
    ...
    cell 80
    OWNER     [ the puzzle that the node belongs to ]

Every inference is then plain logic between vectors, with no shift or shuffle. The nodes at work
are one page. Those that wait are a stack, which fills page after page of the pool.
"""

from boughs.native.buffers import I64, U8, U16, Workspace

CELLS = 81
OWNER = CELLS
ROWS = CELLS + 1
LINE = CELLS + 1
SCRATCH_ROWS = CELLS + 27
MOST_LANES = 32
MOST_PUZZLES = 1 << 16

# A round pushes a page of nodes at most, and takes a candidate from every node at work. While the
# nodes pushed in one round still wait, all work descends from that round. So each page's worth in
# the pool is at least one candidate deeper than the one below, and there are 729 candidates.
POOL_PAGES = 9 * CELLS + 1

GAVE_UP = 1 << 62
"""The count of a puzzle that took more guesses than it was allowed."""


class Search(Workspace):
    text: U8
    """The puzzles, a `LINE` each."""
    puzzles: int
    limit: int
    most_guesses: int
    in_order: int
    """If set, one lane works alone, so that solutions come in the same order on every CPU."""
    pauses: int
    """If set, the kernel returns at each solution."""
    counts: I64
    guesses: I64
    solutions: U8
    """`kept` blocks, with a `LINE` for each puzzle. The last block takes all later solutions."""
    kept: int
    page: U16
    pool: U16
    scratch: U16
    started: int = 0
    waiting: int = 0
    busy: int = 0
    """The lanes of `page` that hold a node, as bits."""
    nodes: int = 0
