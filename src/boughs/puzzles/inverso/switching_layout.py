"""What the switching kernel and its driver share."""

from boughs.native.buffers import U8, U64, Workspace

LANE_BITS = 6
LANES = 1 << LANE_BITS


class Search(Workspace):
    lines: U64
    differences: U8
    length: int
    switches: int
