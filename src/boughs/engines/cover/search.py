"""What the drivers of both kernels do: run slices, and turn them into counts and covers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from boughs.core.meter import Meter
from boughs.engines.cover.layout import CRAMPED, DONE, PLENTY, Progress
from boughs.engines.cover.matrix import Matrix
from boughs.native.buffers import I32, U8

MOST_LISTED = 1 << 14
NO_QUOTA = PLENTY + 1
EVERY_OPTION = -1


class Search(ABC):
    """A resumable search. `start` it, then ask for its `count` or its `covers`."""

    work: Progress

    def __init__(self, matrix: Matrix, meter: Meter) -> None:
        self.matrix = matrix
        self.meter = meter
        self.found = 0
        self.done = False

    def start(self, allowed: int = EVERY_OPTION, *, listing: bool = False) -> None:
        """Begin afresh, with only the options whose bits are set in `allowed`."""
        self.found, self.done = 0, False
        self.work.listing, self.work.listed = listing, 0
        if listing:
            self._cover_size = self.matrix.deepest() + 1
            self.work.covers = I32(MOST_LISTED + self._cover_size, self.meter)
        options = len(self.matrix.options)
        self._start(U8.of((allowed & ~(-1 << options)).to_bytes(options // 8 + 1, "little")))

    @abstractmethod
    def _start(self, allowed: U8) -> None: ...

    @abstractmethod
    def _slice(self) -> int: ...

    @abstractmethod
    def _make_room(self) -> None: ...

    def advance(self, wanted: int | None) -> None:
        """Search for some milliseconds, or until `wanted` covers have been found in all."""
        work = self.work
        work.found = work.nodes = 0
        work.quota = NO_QUOTA if wanted is None else min(wanted - self.found, NO_QUOTA)
        outcome = self._slice()
        self.found += work.found
        self.done = outcome == DONE
        self.meter.tick(work.nodes)
        if outcome == CRAMPED:
            self._make_room()

    def has(self, wanted: int | None) -> bool:
        """Whether the search is over, for one who wants so many covers."""
        return self.done or (wanted is not None and self.found >= wanted)

    def count(self, limit: int | None = None) -> int:
        """The number of covers, or some number that has reached the limit."""
        while not self.has(limit):
            self.advance(limit)
        return self.found

    def covers(self) -> Iterator[list[int]]:
        """Covers are fetched in batches that double, so the first is not kept waiting."""
        while True:
            listed = self.work.covers.view[: self.work.listed].tolist()
            self.work.listed = at = 0
            while at < len(listed):
                self.meter.check()
                yield listed[at + 1 : (at := at + 1 + listed[at])]
            if self.done:
                return
            self.advance(self.found + min(self.found + 1, MOST_LISTED // self._cover_size + 1))
