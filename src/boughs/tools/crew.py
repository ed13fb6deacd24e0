"""Work through the parts of one large count, on threads or an executor, minding a checkpoint."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from boughs.core import clock
from boughs.core.errors import OverBudget
from boughs.core.meter import Meter, Part
from boughs.tools.workers import Workers, cores, in_order, threads

if TYPE_CHECKING:
    from concurrent.futures import Future

    from boughs.tools.checkpoint import Checkpoint


class Done(NamedTuple):
    """What a part came to, and the work that it took."""

    outcome: int
    nodes: int
    counters: dict[str, int]


class Crew:
    """The crew of one instance, which `place` names in the checkpoint."""

    def __init__(
        self, workers: Workers, checkpoint: Checkpoint | None = None, place: str = ""
    ) -> None:
        self.workers = workers
        self.checkpoint = checkpoint
        self.place = place
        self._splits: Counter[str] = Counter()

    def spread(
        self, name: str, work: Callable[[Part, Meter], int], parts: Sequence[Part], meter: Meter
    ) -> Iterator[int]:
        self._splits[name] += 1
        split = f"{self.place}/{name}/{self._splits[name]}/{len(parts)}"
        known = self.checkpoint.parts(split) if self.checkpoint else {}
        left = {number: part for number, part in enumerate(parts) if number not in known}

        def record(number: int, outcome: int) -> None:
            if self.checkpoint:
                self.checkpoint.record_part(split, number, outcome)
            left.pop(number, None)
            meter.progress(len(parts) - len(left), len(parts))

        with closing(self._outcomes(work, dict(left), meter, record)) as fresh:
            for number in range(len(parts)):
                yield known[number] if number in known else next(fresh)

    def side_by_side(
        self, work: Callable[[Part, Meter], int], parts: Sequence[Part], meter: Meter
    ) -> list[int]:
        here = Crew(Workers(min(self.workers.jobs, cores())))
        return list(here._outcomes(work, dict(enumerate(parts)), meter, lambda *finished: None))

    def _outcomes(
        self,
        work: Callable[[Part, Meter], int],
        parts: dict[int, Part],
        meter: Meter,
        record: Callable[[int, int], None],
    ) -> Generator[int, None, None]:
        """Side by side; but if that takes more memory than is allowed, the rest one at a time."""
        if self.workers.executor or (self.workers.jobs > 1 and len(parts) > 1):
            try:
                for number, done in self._shared_out(work, dict(parts), meter, record):
                    del parts[number]
                    yield _absorbed(done, meter)
            except OverBudget:
                if self.workers.executor:
                    raise
        for number, part in parts.items():
            done = _run(work, part, meter.fork())
            record(number, done.outcome)
            yield _absorbed(done, meter)

    def _shared_out(
        self,
        work: Callable[[Part, Meter], int],
        parts: dict[int, Part],
        meter: Meter,
        record: Callable[[int, int], None],
    ) -> Iterator[tuple[int, Done]]:
        jobs, executor = self.workers

        def start(number: int) -> Future[Done]:
            if executor:
                limits = _Limits(meter.limit, meter.deadline - clock.now(), meter.memory_limit)
                future = executor.submit(_run_elsewhere, work, parts[number], limits)
            else:
                future = pool.submit(_run, work, parts[number], meter.fork(cancelled))
            future.add_done_callback(partial(finished, number))
            return future

        def finished(number: int, future: Future[Done]) -> None:
            if not future.cancelled() and not future.exception():
                record(number, future.result().outcome)

        with ExitStack() as stack:
            if not executor:
                pool, cancelled = stack.enter_context(threads(jobs))
            futures = in_order(
                start, parts, running=2 * jobs, ahead=len(parts) + 1, check=meter.check
            )
            for number, future in stack.enter_context(futures):
                yield number, future.result()


def _run(work: Callable[[Part, Meter], int], part: Part, meter: Meter) -> Done:
    with meter.scope():
        meter.check()
        return Done(work(part, meter), meter.nodes, meter.counters)


class _Limits(NamedTuple):
    limit: int | None
    time_limit: float
    memory_limit: int | None


def _run_elsewhere(work: Callable[[Any, Meter], int], part: Any, limits: _Limits) -> Done:
    return _run(work, part, Meter(**limits._asdict()))


def _absorbed(done: Done, meter: Meter) -> int:
    for what, times in done.counters.items():
        meter.count(what, times)
    meter.tick(done.nodes)
    return done.outcome
