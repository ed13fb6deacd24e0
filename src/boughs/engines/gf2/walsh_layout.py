"""What the Walsh-Hadamard kernel and its driver share.

A choice has a bit for each word of the basis, and so has a signature:

    | block number ...        | place in the block (3 bits a pass) | lane (5 bits) |
"""

from boughs.native.buffers import U32, U64, Workspace

LANE_BITS = 5
LANES = 1 << LANE_BITS
PASS_BITS = 3


class Scan(Workspace):
    highs: U64  # each term's signature: the part that meets the block number
    offsets: U32  # and its place in the block, times LANES
    terms: int
    size: int  # the elements of a block
    best_score: int
    best_choice: int = 0
