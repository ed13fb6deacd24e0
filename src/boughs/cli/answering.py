"""The verbs that answer: `judge`, `solve` and `count`."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

import click

from boughs.cli import options
from boughs.cli.options import ANSWERED, BAD_INPUT, STOPPED, tell
from boughs.core.errors import InputError
from boughs.core.puzzle import Entry, Puzzle, Settings, unbatched
from boughs.tools import batch, files, running
from boughs.tools.replies import Job, Reply

HELP = {
    "judge": "Read the judge's input and print its exact output.",
    "solve": "Give the answer, with its witness drawn.",
    "count": "Count the solutions: a number, N+ if --limit cut it short, or `stopped`.",
}


def judge(puzzle: Puzzle[Any]) -> click.Command:
    return _command(puzzle, "judge", [])


def solve(puzzle: Puzzle[Any]) -> click.Command:
    every = click.option("--all", is_flag=True, help="List every solution, as it is found.")
    listing = [every, options.limit] if puzzle.methods["auto"].solutions else []
    return _command(puzzle, "solve", [options.json, *listing])


def count(puzzle: Puzzle[Any]) -> click.Command:
    return _command(puzzle, "count", [options.json, options.limit])


def _command(puzzle: Puzzle[Any], verb: str, more_options: list[Any]) -> click.Command:
    def run(files: Sequence[str], output: str | None, jobs: int | None, **chosen: Any) -> int:
        job = Job(
            puzzle.name, verb, **{name: chosen[name] for name in chosen if name in Job._fields}
        )
        settings = {name: chosen[name] for name in chosen if name not in Job._fields}
        if job.all:
            running.function_of(puzzle, job.method, "solutions")
        elif verb == "solve" and job.limit:
            raise click.UsageError("--limit goes with --all")
        if verb == "solve" and output and _is_answer_file(puzzle, output) and not job.json:
            return _write_answer_file(puzzle, job, files or ["-"], settings, output)
        work = batch.tasks(job, files or ["-"], settings, tell)
        return _print(batch.answers(job, work, jobs), output)

    shared = [options.time_limit, options.memory_limit, options.jobs, options.output, options.files]
    method = options.method(running.methods_for(puzzle, "count" if verb == "count" else "solve"))
    for option in reversed([options.own(puzzle.options, verb), method, *more_options, *shared]):
        run = option(run)
    return click.command(verb, help=HELP[verb])(run)


def _print(replies: Iterable[Reply], output: str | None) -> int:
    statuses = set()
    with files.writing(output) as stream:
        for text, status, complaint in replies:
            stream.write(text.encode() if isinstance(text, str) else text)
            stream.flush()
            statuses.add(status)
            if complaint:
                tell(complaint)
    return BAD_INPUT if "error" in statuses else STOPPED if "stopped" in statuses else ANSWERED


def _ending(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _is_answer_file(puzzle: Puzzle[Any], path: str) -> bool:
    return _ending(path) in (".svg", *puzzle.answer_files)


def _write_answer_file(
    puzzle: Puzzle[Any], job: Job, paths: Sequence[str], settings: Settings, output: str
) -> int:
    """`solve -o answer.svg`, or in a form of the puzzle's own. Such a file holds one answer."""
    ending = _ending(output)
    if job.all:
        raise click.UsageError(f"a {ending} file holds one solution, so --all does not apply")
    entry = _only_entry(job, paths, settings, ending)
    result = running.answer(puzzle, "solve", job.method, entry.instance, job.meter())
    if result.status == "stopped":
        tell(f"stopped: {result.detail['reason']}")
        return STOPPED
    if ending == ".svg":
        from boughs.tools.picture import svg

        text = svg(puzzle, entry.instance, result)
    else:
        text = result.solution is not None and puzzle.answer_files[ending](entry.instance, result)
    if not text:
        click.echo(puzzle.draw(entry.instance, result))
        tell(f"{output} was not written: there is nothing to put in it")
        return ANSWERED
    return _print([Reply(text)], output)


def _only_entry(job: Job, paths: Sequence[str], settings: Settings, ending: str) -> Entry[Any]:
    entries: list[Entry[Any]] = []
    for task in batch.tasks(job, paths, settings, tell):
        for record in unbatched([task.record]):
            if isinstance(record, InputError):
                raise record
            if entries:
                cause = f"a second instance starts here; a {ending} file holds one answer"
                raise InputError(cause, record.line, task.file)
            entries.append(record)
    if not entries:
        raise InputError("the input is empty; expected one instance")
    return entries[0]
