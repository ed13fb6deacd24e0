"""What the kernel of the tree game and its driver share."""

from boughs.native.buffers import I64, Workspace

MOST_BRANCHES = 63
"""A key is the set of standing branches and a bit for the turn."""
MOST_TOTAL_WEIGHT = 1 << 54
"""A cut's promise and its place share a word."""

ENTRY_WORDS = 4
BUCKET_WORDS = 2 * ENTRY_WORDS
FRAME_WORDS = 16 + 64
MOST_FRAMES = 3 * (MOST_BRANCHES + 1)
"""Each frame has fewer branches than the third before it."""


class Search(Workspace):
    """The tree as `Shortcuts` has it, the table, and the stack. Turn 0 is red's."""

    weights: I64
    falls: I64
    rivals: I64
    byte_sums: I64
    colours: I64
    trunks: int
    safe: int
    negative: int

    table: I64
    table_bits: int
    frames: I64
    depth: int = 0
    answer: int = 0
    nodes: int = 0
