"""What the Walsh-Hadamard kernel and its driver share.

A choice has a bit for each word of the basis, and so has a signature:

    | block number ...        | place in the block (3 bits a pass) | lane (5 bits) |
"""

from boughs.native.buffers import I32, I64, Workspace

LANE_BITS = 5
LANES = 1 << LANE_BITS
PASS_BITS = 3


class Scan(Workspace):
    signatures: I64
    scores: I32
    terms: int
    block_bits: int
    best_score: int
    best_choice: int = 0
