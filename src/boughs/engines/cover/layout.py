"""What the exact-cover kernels share with their drivers. Each kernel's docstring draws its data."""

from boughs.native.buffers import I32, I64, U8, U64, Workspace

PAUSED, DONE, CRAMPED = range(3)
"""How a slice ends. A cramped search goes on once its driver has given it more room."""

PLENTY = 1 << 61
"""Where a tally stops growing. Two tallies can be added without overflow."""


class Progress(Workspace):
    """What every slice reports. The driver clears the tallies before the next."""

    quota: int = PLENTY  # a slice ends once it has found so many covers
    found: int = 0
    nodes: int = 0
    listing: int = 0
    covers: I32  # if listing: for each cover found, its length and then its options
    listed: int = 0


LANES = 8
FULL_TALLY = 255
VOID = -1 << 63
START, END, CHOSEN, BRANCHED = range(4)
FRAME = 4


class Bits(Progress):
    words: int
    primary_words: int
    number_shift: int
    options: int
    claims: I64
    forbids: I64
    lists: U64
    stride: int = 0
    frames: I32
    open_items: I64
    pending: int = 0
    multiples: int  # whether any item has bounds other than once
    counted: I64  # those items, as a mask
    forbidden: I64
    least: I32
    most: I32
    used: I32
    need: U8
    depth_used: int = 0


BLOCK = 64
FLOORS = 16
CLOSED = 1 << 30
STALE = -1 << 31
ITEM, BRANCH, WAYS, OPTION, SHRUNK, SPENT, SHRUNK_NOW, SPENT_NOW, SUM, TREE, LOW, HIGH = range(12)
LEVEL = 12
WINDOW, LIMBS, SUBTREE, KEY = range(4)


class Cells(Progress):
    primary: int
    items: int
    first_node: I32
    item_of: I32
    colour_of: I32
    option_of: I32
    place: I32
    cells: I32
    base: I32
    size: I32
    bias: I32
    floors: I32
    least: I32
    most: I32
    used: I32
    item_bit: I32
    option_bit: I32
    spent: U64
    shrunk_trail: I32
    shrunk: int = 0
    spent_trail: I32
    spends: int = 0
    levels: I64
    depth: int = 0
    steps: int = 0

    memoising: int = 0
    sums: U64
    sums_room: int = 0
    sums_top: int = 0
    longest_sum: int = 1
    slots: U64
    slot_mask: int = 0
    entries: U64
    entries_room: int = 0
    entries_top: int = 1
    stored: int = 0
    hits: int = 0
    overflowed: int = 0
    tree: int = 0
