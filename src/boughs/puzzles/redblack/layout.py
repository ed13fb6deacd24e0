"""What the kernel of the tree game and its driver share."""

from boughs.native.buffers import I64, U64, Workspace

SET_WORDS = 2
PLACES = 64 * SET_WORDS
MOST_BRANCHES = PLACES - 1
"""A key is the set of standing branches, with the turn in the last place."""
MOST_TOTAL_WEIGHT = 1 << 52
"""A cut's promise and its place share a word."""

RED, BLACK, TRUNKS, SAFE, NEGATIVE = range(5)

ENTRY_WORDS = SET_WORDS + 3
BUCKET_WORDS = 2 * ENTRY_WORDS
FRAME_WORDS = 16 + PLACES
MOST_FRAMES = 3 * PLACES
"""Each frame has fewer branches than the third before it."""


class Search(Workspace):
    """The tree as `Shortcuts` has it, the table, and the stack."""

    weights: I64
    falls: U64
    rivals: U64
    byte_sums: I64
    kinds: U64
    """The sets of all branches that are RED, BLACK and so on."""

    table: I64
    table_bits: int
    frames: I64
    depth: int = 0
    answer: int = 0
    nodes: int = 0
