"""What the digits kernel and its driver share."""

from boughs.native.buffers import U8, U16, Workspace

CARRY_BITS = 5
MOST_NUMBERS = 31
"""The carry is below the count of numbers, and has five bits."""


class Sieve(Workspace):
    """`digits`, `allowed` and `useful` have a row for each number, with a cell for each place."""

    numbers: int
    width: int
    digits: U8
    total: U8
    last_carry: int
    allowed: U16
    """The set of digits that may be restored."""
    useful: U16
    """The set of digits that some solution does restore."""

    levels: U8
    level: int = 0
    queued: int = 0
