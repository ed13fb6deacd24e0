"""The sum as it is written, in plain Python: quick up to 6x6, and the kernel's witness at 9x9."""

from collections import Counter
from itertools import product
from math import prod

from boughs.core.meter import Meter
from boughs.puzzles.sudoku.bands.chutes import Chute


def fitting_choices(bands: list[Chute], stacks: list[Chute], meter: Meter) -> int:
    """The ways to choose a listed arrangement for every chute so that all the boxes fit."""
    choices = [Counter(stack.groupings()) for stack in stacks]
    tables = [
        _table(band, [{groupings[place] for groupings in stack} for stack in choices], meter)
        for place, band in enumerate(bands)
    ]
    total = 0
    for chosen in product(*choices):
        meter.tick()
        by_band = zip(*chosen, strict=True)
        total += prod(map(Counter.__getitem__, [*choices, *tables], [*chosen, *by_band]))
    return total


def _table(band: Chute, columns: list[set[int]], meter: Meter) -> Counter[tuple[int, ...]]:
    """For each choice of a column grouping in each box, how many arrangements fit it."""
    table: Counter[tuple[int, ...]] = Counter()
    for groupings in band.groupings():
        meter.check()
        fitting = (
            [column for column in in_box if not column & row]
            for row, in_box in zip(groupings, columns, strict=True)
        )
        table.update(product(*fitting))
    return table
