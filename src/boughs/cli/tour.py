"""`boughs demo`: each puzzle's example answered, then a file of Sudokus made and counted."""

import contextlib
import os
import tempfile
import time
from collections import Counter

import click

from boughs.cli.main import run
from boughs.core import catalogue

SUDOKUS = 10_000


def tour() -> int:
    with tempfile.TemporaryDirectory() as folder:
        statuses = [_show_example(name, folder) for name in catalogue.PUZZLES]
        statuses.append(_count_a_file(folder))
    click.echo("\nNext: `boughs sudoku --help`, or the manual in docs/.")
    return max(statuses)


def _show_example(name: str, folder: str) -> int:
    example = catalogue.puzzle(name).example
    with open(os.path.join(folder, f"{name}.txt"), "w", encoding="utf-8") as file:
        file.write(example)
    click.secho(f"\n{name}: {catalogue.PUZZLES[name].question}", bold=True, underline=True)
    click.secho(f"$ cat {name}.txt", bold=True)
    click.echo(example, nl=False)
    return _command(folder, f"{name} solve {name}.txt")


def _count_a_file(folder: str) -> int:
    click.secho(
        f"\nSudoku by the file: make {SUDOKUS:,}, and check each", bold=True, underline=True
    )
    if status := _command(folder, f"sudoku generate --count {SUDOKUS} -o many.txt"):
        return status
    start = time.perf_counter()
    if status := _command(folder, "sudoku count --limit 2 many.txt -o counts.txt"):
        return status
    seconds = time.perf_counter() - start
    with open(os.path.join(folder, "counts.txt"), encoding="utf-8") as file:
        unique = Counter(file.read().split())["1"]
    click.echo(f"{unique:,} of {SUDOKUS:,} have exactly one solution; that took {seconds:.3f} s.")
    return status


def _command(folder: str, line: str) -> int:
    click.secho(f"$ boughs {line}", bold=True)
    with contextlib.chdir(folder):
        return run(line.split())
