"""The exact count of any grid up to 6x6, and of any 9x9 grid."""

from math import prod

from boughs.core.errors import InputError
from boughs.core.meter import Meter
from boughs.puzzles.sudoku.bands import plain
from boughs.puzzles.sudoku.bands.chutes import bands_and_stacks
from boughs.puzzles.sudoku.rules import Grid

BOXES = {(2, 2), (2, 3), (3, 2), (3, 3)}


def count(grid: Grid, meter: Meter) -> int:
    """The number of solutions, whatever the meter's `limit` is. Givens may clash."""
    if grid.box not in BOXES:
        side = grid.side
        raise InputError(f"bands cannot count a {side}x{side} grid; expected 4x4, 6x6 or 9x9")
    with meter.scope():
        bands, stacks = bands_and_stacks(grid, meter)
        chutes = bands + stacks
        if not all(chute.arrangements for chute in chutes):
            return 0
        copies = prod(chute.copies for chute in chutes)
        if grid.side < 9:
            return copies * plain.fitting_choices(bands, stacks, meter)
        from boughs.puzzles.sudoku.bands import blocks

        shown = sum(1 << digit - 1 for digit in set(grid.cells) if digit)
        return copies * blocks.fitting_choices(bands, stacks, shown, meter)
