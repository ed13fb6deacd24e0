"""A board is a linear system over GF(2): one unknown for each press, one equation for each cell."""

from abc import ABC, abstractmethod

from boughs.core.meter import Meter
from boughs.puzzles.inverso.rules import Pattern


class Unsolvable(Exception):
    """`proof` is a quiet set with an odd number of black cells."""

    def __init__(self, proof: Pattern) -> None:
        self.proof = proof


class System(ABC):
    """A solved system. Every solution is `presses`, flipped by some of the quiet sets."""

    presses: Pattern
    nullity: int

    @abstractmethod
    def quiet(self, number: int) -> list[int]:
        """One of `nullity` independent quiet sets, as an integer for each row."""

    @abstractmethod
    def fewest(self, meter: Meter) -> tuple[Pattern, bool]:
        """The best solution that is found within the limits, and whether it is proved best."""
