"""Gale and Berlekamp's switching game: flip whole rows and columns to leave the fewest cells lit.

Once the flips of the shorter side are chosen, each line across it is settled by its majority.
So 2 ** (shorter side - 1) choices cover the game, however long the other side is.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from boughs.core.errors import Stopped
from boughs.core.meter import Meter
from boughs.engines.gf2.cosets import lighter
from boughs.puzzles.inverso.bits import numbers, spelled, transposed
from boughs.puzzles.inverso.rules import Pattern, size_of

# Work is counted in lines settled.
PLAIN_WORK = 1 << 16
SLICE_WORK = 1 << 24
MOST_WORK = 1 << 37
MOST_SWITCHES = 32
RESTART_WORK = 1 << 15


class Game:
    """The lines run across the shorter side, whose flips are the `switches`."""

    def __init__(self, lit: Pattern) -> None:
        self._turned = len(lit[0]) > len(lit)
        lines = transposed(lit) if self._turned else lit
        self.lines, self.switches = numbers(lines), len(lines[0])
        self.best, self.fewest = lit, size_of(lit)

    def offer(self, lines: Pattern) -> None:
        """Keep a position if it has fewer cells lit, or as many and is first in reading order."""
        if (size := size_of(lines)) <= self.fewest:
            lit = transposed(lines) if self._turned else lines
            if size < self.fewest or lit > self.best:
                self.best, self.fewest = lit, size

    def after(self, flips: int) -> Pattern:
        return _settled([line ^ flips for line in self.lines], self.switches)


def fewest_lit(lit: Pattern, meter: Meter) -> tuple[Pattern, bool]:
    """The best position that is found within the limits, and whether it is proved best."""
    game = Game(lit)
    choices = 1 << game.switches - 1  # flipping every switch is the same as flipping every line
    work = choices * len(game.lines)
    with suppress(Stopped, MemoryError):
        if work <= PLAIN_WORK:
            for flips in range(choices):
                meter.tick()
                game.offer(game.after(flips))
            return game.best, True
        if _descend_and_prove(game, meter):
            return game.best, True
        if work <= MOST_WORK and game.switches <= MOST_SWITCHES:
            for flips in _contenders(game, choices, meter):
                game.offer(game.after(flips))
            return game.best, True
    return game.best, False


def _settled(lines: list[int], width: int) -> Pattern:
    """Each line or its opposite, whichever is better. They share no cell, so each decides alone."""
    whole = (1 << width) - 1
    return spelled((lighter(line, line ^ whole) for line in lines), width)


def _descend_and_prove(game: Game, meter: Meter) -> bool:
    """Settle lines and switches in turn, from several starts. Is the best beyond doubt?"""
    chance = Random(0)
    cells = len(game.lines) * game.switches
    for start in range(1 + RESTART_WORK // (len(game.lines) + cells // 128)):
        lines = game.after(chance.getrandbits(game.switches) if start else game.lines[0])
        size = cells + 1
        while size > (size := size_of(lines)):
            game.offer(lines)
            meter.tick()
            across = _settled(numbers(transposed(lines)), len(lines))
            lines = _settled(numbers(transposed(across)), game.switches)
        if not start and _is_sparse(game.best):
            return True
    return _is_sparse(game.best)


def _is_sparse(lit: Pattern) -> bool:
    """Under a quarter of each row and column is lit, which makes this the only best position.

    A move flips r of the h rows and c of the w columns, and has an equal twin that flips the
    others; take the one with r/h + c/w <= 1. It changes rw + ch - 2rc >= (rw + ch) / 2 cells, of
    which fewer than (rw + ch) / 4 were lit. So it lights more cells than it puts out.
    """
    return all(4 * line.count("1") < len(line) for line in (*lit, *transposed(lit)))


def _contenders(game: Game, choices: int, meter: Meter) -> Iterator[int]:
    """Every choice of flips that is as good as the best so far."""
    from boughs.native.buffers import U32
    from boughs.native.loader import load

    kernel = load("boughs.puzzles.inverso.switching_kernel", meter)
    lines = U32.of(game.lines, meter)
    stride = SLICE_WORK // len(lines)
    start = 0
    while start < choices:
        stop = min(choices, start + stride)
        flips = kernel.next_contender(lines, len(lines), game.switches, start, stop, game.fewest)
        meter.tick(min(flips + 1, stop) - start)
        meter.progress(start, choices)
        if flips < stop:
            yield flips
        start = min(flips + 1, stop)
