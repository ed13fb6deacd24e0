"""A puzzle, as the tools see it: one frozen record of plain functions.

An instance is immutable and picklable, and holds all that the question depends on, settings such
as `--strict` included. So a method needs nothing but `method(instance, meter)`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from boughs.core.errors import InputError
from boughs.core.meter import Meter
from boughs.core.result import Result
from boughs.core.source import Source

Instance = TypeVar("Instance")
Settings = Mapping[str, Any]
Verb = Literal["solve", "count"]


class Option(NamedTuple):
    """A setting that only this puzzle has: `--press cross` is `settings["press"] == "cross"`.

    `kind` is `bool` for a flag, `str`, a range of whole numbers, or the words to choose from.
    """

    name: str
    help: str
    kind: type[bool] | type[str] | range | tuple[str, ...]
    default: Any = None
    verbs: tuple[str, ...] = ("solve", "count", "compare", "explain")


class Entry(NamedTuple, Generic[Instance]):
    """An instance and where it stood. `one_line` says that the file gives each a single line."""

    instance: Instance
    line: int
    title: str = ""
    one_line: bool = False


class Batch(ABC, Generic[Instance]):
    """Many one-line entries that a kernel answers together, from bytes to bytes."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def entries(self) -> Iterator[Entry[Instance]]:
        """The entries one by one, for any other use."""

    @abstractmethod
    def answer(self, verb: Verb, as_json: bool, meter: Meter) -> list[bytes | Entry[Instance]]:
        """Output in order, a line an entry, with any entry that needs more care in its place."""


Record: TypeAlias = Entry[Instance] | Batch[Instance] | InputError
Reader: TypeAlias = Callable[[Source, Settings], Iterator[Record[Instance]]]
"""Yields an `InputError` for a bad record that it can read past, and raises one if it cannot."""


@dataclass(frozen=True)
class Method(Generic[Instance]):
    """One way to answer. `solutions` yields results, each with one solution, lazily."""

    solve: Callable[[Instance, Meter], Result[Any]]
    count: Callable[[Instance, Meter], Result[Any]] | None = None
    solutions: Callable[[Instance, Meter], Iterator[Result[Any]]] | None = None


class Judge(NamedTuple, Generic[Instance]):
    """The judge's format, with its quirks.

    `answer(instance, number, method, meter)` is the exact text for case `number`, counted from 1.
    `write` makes an input file, of one instance unless `several` allows more.
    """

    read: Reader[Instance]
    write: Callable[[Sequence[Instance]], str]
    answer: Callable[[Instance, int, Method[Instance], Meter], str]
    several: bool = True


@dataclass(frozen=True, kw_only=True)
class Puzzle(Generic[Instance]):
    name: str
    read: Reader[Instance]
    methods: Mapping[str, Method[Instance]]
    """The textbook methods from weakest to strongest, then any tuned ones, then `auto`."""
    check: Callable[[Instance, Result[Any]], None]
    """Raises `WrongAnswer` unless the solution obeys the rules and is worth the value."""
    draw: Callable[[Instance, Result[Any]], str]
    """A result of `solve` for a person, without a last newline; summarised if too big."""
    example: str
    """A small input for `read`, which every method answers within a second or two."""
    judge: Judge[Instance] | None = None
    options: tuple[Option, ...] = ()
    draw_line: Callable[[Instance, Result[Any]], str] | None = None
    """A result of `solve` on one line, for files with several instances, one to a line."""
    writers: Mapping[str, Callable[[Iterable[Entry[Instance]]], Iterator[str]]] = field(
        default_factory=dict
    )
    """The forms of `convert --to`, the default first."""
    answer_files: Mapping[str, Callable[[Instance, Result[Any]], str]] = field(default_factory=dict)
    """What `solve -o` writes instead of a drawing, by the file's ending, such as `.rle`."""

    def settings(self, **chosen: Any) -> Settings:
        """Every option's value: the chosen one, else its default."""
        return {option.name: option.default for option in self.options} | chosen

    def records(
        self, source: Source, settings: Settings, *, judge: bool = False
    ) -> Iterator[Record[Instance]]:
        """What the reader makes of a source. Errors are all yielded, and name their file."""
        read = self.judge.read if judge and self.judge else self.read
        try:
            for record in read(source, self.settings(**settings)):
                yield record.at(source.name) if isinstance(record, InputError) else record
        except InputError as error:
            yield error.at(source.name)

    def entries(
        self, source: Source, settings: Settings, *, judge: bool = False
    ) -> Iterator[Entry[Instance]]:
        """The entries of a source, one by one. The first error is raised."""
        for record in unbatched(self.records(source, settings, judge=judge)):
            if isinstance(record, InputError):
                raise record
            yield record


def unbatched(records: Iterable[Record[Instance]]) -> Iterator[Entry[Instance] | InputError]:
    for record in records:
        if isinstance(record, Batch):
            yield from record.entries()
        else:
            yield record
