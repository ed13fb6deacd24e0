"""The meter that every search carries: its limits, work counts, progress and trace."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from boughs.core import clock
from boughs.core.errors import Stopped
from boughs.core.memory import Account, default_limit

Part = TypeVar("Part")
Outcome = TypeVar("Outcome")
Trace = Callable[[str, Mapping[str, Any]], None]


class Crew(Protocol):
    """Whoever works through the parts of a large count: threads, say, or a cluster."""

    @property
    def needs_parts(self) -> bool: ...

    def spread(
        self, name: str, work: Callable[[Part, Meter], int], parts: Sequence[Part], meter: Meter
    ) -> Generator[int, None, None]: ...

    def side_by_side(
        self, work: Callable[[Part, Meter], Outcome], parts: Sequence[Part], meter: Meter
    ) -> list[Outcome]: ...

    def remembered(self, name: str, choice: int) -> int: ...


class Meter:
    """A method calls `tick` as it works and `charge` before it allocates; both raise `Stopped`.

    `limit` is the number of solutions at which counting may end. `trace` hears each `note`, at
    once, so it must copy what it wants to keep. `cancelled` is asked whether to give up.
    """

    def __init__(
        self,
        *,
        limit: int | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        trace: Trace | None = None,
        crew: Crew | None = None,
        cancelled: Callable[[], bool] = bool,
    ) -> None:
        self.limit = limit
        self.trace = trace
        self.crew = crew
        self.cancelled = cancelled
        self.memory_limit = memory_limit
        self.memory = Account(default_limit() if memory_limit is None else memory_limit)
        self.nodes = 0
        self.counters: dict[str, int] = {}
        self.share_done: float | None = None
        self.started = clock.now()
        self.deadline = math.inf if time_limit is None else self.started + time_limit
        self._last_node = math.inf
        self._charged = 0

    def tick(self, nodes: int = 1) -> None:
        """Count search nodes, and stop if a limit is reached. Call this every 50 ms or sooner."""
        self.nodes += nodes
        if self.nodes > self._last_node:
            raise _AttemptOver
        self.check()

    def check(self) -> None:
        """Stop if a limit is reached, counting no work."""
        if clock.now() > self.deadline:
            raise Stopped("time limit reached")
        if self.cancelled():
            raise Stopped("cancelled")

    def count(self, what: str, times: int = 1) -> None:
        """Count some other kind of work, for the result's `stats`."""
        self.counters[what] = self.counters.get(what, 0) + times

    def progress(self, done: float, total: float) -> None:
        """Say how far the search has come, for a progress bar."""
        self.share_done = done / total

    def note(self, event: str, /, **facts: Any) -> None:
        """Tell the trace, if there is one, what the search just did."""
        if self.trace:
            self.trace(event, facts)

    def charge(self, size: int) -> None:
        """Claim `size` bytes before allocating them, until the enclosing `scope` or search ends."""
        self.memory.charge(size)
        self._charged += size

    @property
    def memory_left(self) -> int:
        return self.memory.limit - self.memory.held

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Give back on the way out whatever was charged inside."""
        before = self._charged
        try:
            yield
        finally:
            self.memory.release(self._charged - before)
            self._charged = before

    def attempt(self, search: Callable[[], Outcome], nodes: int) -> Outcome | None:
        """What `search` returns if it ends within so many nodes, else None.

        This is how `auto` tries a cheap method before it escalates.
        """
        outer = self._last_node
        self._last_node = min(outer, self.nodes + nodes)
        try:
            with self.scope():
                return search()
        except _AttemptOver:
            if self.nodes > outer:
                raise
            return None
        finally:
            self._last_node = outer

    def spread(
        self, name: str, work: Callable[[Part, Meter], int], parts: Sequence[Part]
    ) -> Generator[int, None, None]:
        """`work(part, meter)` for each independent part of a large count, lazily and in order.

        The parts may run in threads at once or on other machines, so `work` and the parts must
        pickle and share nothing that changes. A checkpoint knows a part by `name` and its place
        in `parts`: the split must depend only on the instance and on what is `remembered`, never on
        the CPU, the jobs or the memory, and a different way to split needs a different name.
        """
        if self.crew:
            yield from self.crew.spread(name, work, parts, self)
            return
        for done, part in enumerate(parts):
            with self.scope():
                outcome = work(part, self)
            self.progress(done + 1, len(parts))
            yield outcome

    @property
    def needs_parts(self) -> bool:
        """Whether a checkpoint or a cluster is waiting, so that a split is worth some more work."""
        return bool(self.crew and self.crew.needs_parts)

    def remembered(self, name: str, choice: int) -> int:
        """The choice; or, in a count that is resumed, the one that was made under this name."""
        return self.crew.remembered(name, choice) if self.crew else choice

    def side_by_side(
        self, work: Callable[[Part, Meter], Outcome], parts: Sequence[Part]
    ) -> list[Outcome]:
        """`work(part, meter)` for parts that fill in buffers, so on this machine's threads.

        They reach no cluster and no checkpoint: prefer `spread` where parts can stand alone.
        """
        if self.crew:
            return self.crew.side_by_side(work, parts, self)
        return [work(part, self) for part in parts]

    def fork(self, cancelled: Callable[[], bool] | None = None, crew: Crew | None = None) -> Meter:
        """A meter for one part: the same limits and memory, but work counts of its own."""
        part = Meter(limit=self.limit, crew=crew, cancelled=cancelled or self.cancelled)
        part.deadline, part.memory = self.deadline, self.memory
        return part

    def stats(self) -> dict[str, float]:
        seconds = round(clock.now() - self.started, 6)
        return {"nodes": self.nodes, **self.counters, "seconds": seconds}


class _AttemptOver(Exception):
    """The nodes granted to an attempt are spent."""
