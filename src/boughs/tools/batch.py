"""Answer every record of some files, in input order and in constant memory."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from boughs.core import catalogue
from boughs.core.errors import InputError
from boughs.core.puzzle import Batch, Record, Settings
from boughs.core.source import Listener
from boughs.tools import files
from boughs.tools.replies import Job, Reply, Task, replies


def tasks(job: Job, paths: Sequence[str], settings: Settings, listener: Listener) -> Iterator[Task]:
    """The records of each file in turn. A file that cannot be opened is one bad record."""
    puzzle = catalogue.puzzle(job.puzzle)
    for path in paths:
        try:
            with files.reading(path, listener) as source:
                records = puzzle.records(source, settings, judge=job.verb == "judge")
                yield from _numbered(records, source.name, only_file=len(paths) == 1)
        except InputError as error:
            yield Task(error, path, 1, alone=len(paths) == 1)


def _numbered(records: Iterator[Record[Any]], file: str | None, only_file: bool) -> Iterator[Task]:
    first = list(islice(records, 2))
    alone = only_file and sum(map(_size, first)) == 1
    if alone and isinstance(first[0], Batch):
        first = [*first[0].entries()]
    number = 1
    for record in chain(first, records):
        yield Task(record, file, number, alone)
        number += _size(record)


def _size(record: Record[Any]) -> int:
    return len(record) if isinstance(record, Batch) else 1


def answers(job: Job, work: Iterable[Task], jobs: int | None) -> Iterator[Reply]:
    for task in work:
        yield from replies(job, task)
