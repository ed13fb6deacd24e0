"""Which form a file has, and how several problems share one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, dropwhile, groupby, islice

from boughs.core.errors import InputError
from boughs.core.puzzle import Entry, Option, Record, Settings
from boughs.core.source import Line, Source
from boughs.puzzles.cover import knuth, matrix
from boughs.puzzles.cover.builder import Builder
from boughs.puzzles.cover.rules import Problem

DIVIDER = "| === next problem ==="
MOST_WARNINGS = 5
OPTIONS = (
    Option(
        "form",
        "The input's form, where it could be either.",
        ("dlx", "matrix"),
        verbs=("solve", "count", "convert", "compare", "explain"),
    ),
)

Writer = Callable[[Problem], Iterator[str]]


def read(source: Source, settings: Settings) -> Iterator[Record[Problem]]:
    for divides, section in groupby(source.lines(), lambda line: line.text.strip() == DIVIDER):
        if divides:
            continue
        meant = (line for line in section if line.text.lstrip()[:1] not in ("", "|"))
        lines = dropwhile(lambda line: line.text.lstrip().startswith("//"), meant)
        if head := list(islice(lines, 2)):
            try:
                yield Entry(_problem(head, lines, settings["form"], source), head[0].number)
            except InputError as error:
                yield error


def _problem(head: list[Line], rest: Iterator[Line], form: str | None, source: Source) -> Problem:
    lines = chain(head, rest)
    if (form or _form_of(head, source)) == "dlx":
        start, add = partial(knuth.read_items, next(lines).text), knuth.read_option
    elif matrix.announces_columns(head):
        start, add = partial(matrix.read_columns, int(next(lines).text)), matrix.read_row
    else:
        columns = len(matrix.cells_of(head[0].text))
        start, add = partial(matrix.read_columns, columns), matrix.read_row
    line, warned = head[0], 0
    try:
        builder: Builder = start()
        for line in lines:
            add(builder, line.text)
            if warned < len(builder.idle) <= MOST_WARNINGS:
                source.note("the option has no primary item, so it is never chosen", line.number)
                warned += 1
    except InputError as error:
        raise error.at(None, line.number) from None
    if len(builder.idle) > warned:
        source.note(f"{len(builder.idle) - warned:,} more options have no primary item")
    return builder.problem()


def _form_of(head: Sequence[Line], source: Source) -> str:
    """Numbers may be the names of items, so a matrix is known by what no such file could hold."""
    first, *second = (line.text for line in head)
    names, option = first.split(), "".join(second).split()
    if not (matrix.ROW.fullmatch(first) or matrix.COUNT.fullmatch(first)):
        return "dlx"
    repeats = len(set(names)) < len(names) or len(set(option)) < len(option)
    if repeats or "," in first:
        return "matrix"
    if not set(option) <= set(names):
        return "matrix" if matrix.ROW.fullmatch(second[0]) else "dlx"
    if len(names) == 1 and len(first.strip()) > 1 and matrix.ROW.fullmatch(first):
        return "matrix"
    if len(names) == len(option):
        source.note("read as a line of items; if it is a matrix, say --form matrix", head[0].number)
    return "dlx"


def write_problems(problems: Iterable[Problem], write: Writer = knuth.write) -> Iterator[str]:
    for number, problem in enumerate(problems):
        if number:
            yield DIVIDER + "\n"
        yield from write(problem)


def _write_entries(write: Writer, entries: Iterable[Entry[Problem]]) -> Iterator[str]:
    return write_problems((entry.instance for entry in entries), write)


WRITERS = {
    "dlx": partial(_write_entries, knuth.write),
    "matrix": partial(_write_entries, matrix.write),
}
