"""A problem as the engines see it: numbers only."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boughs.core.meter import Meter

ONCE = (1, 1)
ENTRIES_AT_A_TIME = 1 << 15


class Matrix(NamedTuple):
    """The fields mean what the arguments of `dlx.exact_covers` do."""

    primary: int
    options: Sequence[Sequence[int]]
    secondary: int = 0
    colours: Sequence[Sequence[int]] = ()
    bounds: Sequence[tuple[int, int]] = ()

    @property
    def items(self) -> int:
        return self.primary + self.secondary

    def entries(self) -> int:
        return sum(map(len, self.options))

    def runs(self, meter: Meter, weight: int = 1) -> Iterator[slice]:
        """The options in short runs, with the limits checked between them."""
        start = 0
        while start < len(self.options):
            meter.check()
            length = ENTRIES_AT_A_TIME // weight
            while length > 1 and weight * self._entries_in(start, length) > 8 * ENTRIES_AT_A_TIME:
                length //= 4
            stop = min(start + max(length, 1), len(self.options))
            yield slice(start, stop)
            start = stop

    def _entries_in(self, start: int, length: int) -> int:
        return sum(map(len, self.options[start : start + length]))
