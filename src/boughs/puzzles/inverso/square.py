"""The square press, which is a press of three along the rows times a press of three down them.

So it is undone in one direction, then in the other. A line of cells has one solution, unless its
length is 2 modulo 3: then the beat 110110...11 is quiet, and the line is solvable only if the beat
covers an even number of its black cells. The quiet sets of the board are sums of such beats, along
any rows and down any columns. It all takes O(height + width) steps on whole rows.
"""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from boughs.core.meter import Meter
from boughs.engines.gf2.cosets import lighter
from boughs.puzzles.inverso.bits import numbers, spelled, transposed
from boughs.puzzles.inverso.rules import Board, Pattern
from boughs.puzzles.inverso.system import System, Unsolvable


class Square(System):
    def __init__(self, board: Board, meter: Meter) -> None:
        self.height, self.width = board.height, board.width
        if _has_beat(self.height) and (proof := _proof(board.rows)):
            raise Unsolvable(proof)
        if _has_beat(self.width) and (proof := _proof(transposed(board.rows))):
            raise Unsolvable(transposed(proof))
        self.presses = board.rows
        for _ in range(2):
            meter.check()
            self.presses = transposed(_undo_downwards(self.presses))
        self._beating_rows = self.height if _has_beat(self.width) else 0
        beating_columns = self.width if _has_beat(self.height) else 0
        # With both kinds, the first column's beat is a sum of the others.
        shared = bool(self._beating_rows and beating_columns)
        self.nullity = self._beating_rows + beating_columns - shared

    def quiet(self, number: int) -> list[int]:
        if number < self._beating_rows:
            beat = int(_beat(self.width), 2)
            return [beat if row == number else 0 for row in range(self.height)]
        column = 1 << number - self._beating_rows
        return [column if mark == "1" else 0 for mark in _beat(self.height)]

    def fewest(self, meter: Meter) -> tuple[Pattern, bool]:
        """A beat that crosses no other is settled alone. Those that cross form a smaller game."""
        presses = transposed(_settle_lone_rows(transposed(_settle_lone_rows(self.presses))))
        if not (_has_beat(self.height) and _has_beat(self.width)):
            return presses, True
        from boughs.puzzles.inverso.switching import fewest_lit

        rows = [bytearray(row, "ascii") for row in presses]
        on_beat = [row for number, row in enumerate(rows) if number % 3 != 2]
        crossings, proved = fewest_lit(tuple(map(_on_beat, on_beat)), meter)
        for row, cells in zip(on_beat, crossings, strict=True):
            row[0::3], row[1::3] = cells[0::2].encode(), cells[1::2].encode()
        return tuple(row.decode() for row in rows), proved


def _has_beat(length: int) -> bool:
    return length % 3 == 2


def _beat(length: int) -> str:
    return ("110" * (length // 3 + 1))[:length]


def _on_beat(row: bytearray) -> str:
    cells = row.copy()
    del cells[2::3]
    return cells.decode()


def _proof(rows: Sequence[str]) -> Pattern | None:
    """The beat down the first column in which it covers an odd number of black cells."""
    odd = reduce(xor, numbers(row for number, row in enumerate(rows) if number % 3 != 2))
    if not odd:
        return None
    column = 1 << odd.bit_length() - 1
    return spelled((column * int(mark) for mark in _beat(len(rows))), len(rows[0]))


def _undo_downwards(rows: Sequence[str]) -> Pattern:
    """The pattern in which each three rows running add up to the given middle one."""
    chased = [0, 0]
    for row in numbers(rows):
        chased.append(row ^ chased[-1] ^ chased[-2])
    # A top row echoes down the beat, so it cancels the remainder unless that is off the beat;
    # and then the remainder is zero, or there would be a proof.
    remainder = chased.pop()
    mended = (row ^ remainder if number % 3 != 2 else row for number, row in enumerate(chased[1:]))
    return spelled(mended, len(rows[0]))


def _settle_lone_rows(rows: Pattern) -> Pattern:
    """Flip the beat of each row that no column's beat crosses, if that is better."""
    width = len(rows[0])
    if not _has_beat(width):
        return rows
    beat, crossed = int(_beat(width), 2), _has_beat(len(rows))
    settled = (
        row if crossed and number % 3 != 2 else lighter(row, row ^ beat)
        for number, row in enumerate(numbers(rows))
    )
    return spelled(settled, width)
