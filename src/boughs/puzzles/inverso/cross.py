"""The cross press, by chasing the lights and a polynomial gcd.

Once the top row of presses is chosen, each later row is forced: it alone can still clear the row
above it. Call what is then left in the bottom row the remainder. Let A replace each cell of a row
by the sum of its two neighbours, and let U(0) = 1, U(1) = x, U(j + 1) = x U(j) + U(j - 1). Then

    remainder(top) = remainder(0) + U(height)(A + 1) top

Bit j of a row is U(j)(A) applied to bit 0. So rows are polynomials modulo U(width), A is
multiplication by x, and `remainder(top) = 0` is one congruence. The nullity is the degree of the
gcd of its two polynomials (Sutner, 2000). All this takes O(height + width) steps on whole rows.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from math import isqrt

from boughs.core.meter import Meter
from boughs.engines.gf2 import cosets
from boughs.engines.gf2.polynomials import divide, extended_gcd, multiply
from boughs.puzzles.inverso.bits import numbers, packed, spelled, unpacked
from boughs.puzzles.inverso.rules import Board, Pattern
from boughs.puzzles.inverso.system import System, Unsolvable

X, X_PLUS_ONE = 0b10, 0b11
ELIMINATION_BITS = 1 << 32  # bit operations that one elimination on the quiet sets may take


class Cross(System):
    def __init__(self, board: Board, meter: Meter) -> None:
        self.height, self.width = board.height, board.width
        self._inside = (1 << self.width) - 1
        black = numbers(board.rows)
        remainder = self._chase(0, black)[-1]
        meter.check()
        self._modulus = _chebyshev(self.width, X)
        self._gcd, factor = extended_gcd(_chebyshev(self.height, X_PLUS_ONE), self._modulus)
        self.nullity = self._gcd.bit_length() - 1
        quotient, indivisible = divide(_polynomial(remainder), self._gcd)
        meter.check()
        if indivisible:
            raise Unsolvable(self._proof(remainder))
        top = self._row(divide(multiply(quotient, factor), self._modulus)[1])
        # The solution with fewest presses at the start of the top row suits a board with few.
        for quiet in self._quiet_tops:
            top = min(top, top ^ quiet)
        self.presses = spelled(self._chase(top, black)[:-1], self.width)

    def quiet(self, number: int) -> list[int]:
        return self._chase(self._quiet_tops[number], [0] * self.height)[:-1]

    def fewest(self, meter: Meter) -> tuple[Pattern, bool]:
        """The lightest word of a coset. A vast board is searched along some quiet sets only."""
        affordable = isqrt(ELIMINATION_BITS // (self.height * self.width))
        if self.nullity <= cosets.MOST_PROVED or affordable > cosets.MOST_PROVED:
            used = min(self.nullity, max(affordable, cosets.MOST_PROVED))
        else:
            used = min(affordable, cosets.SAMPLED_DIMENSION)
        basis = (packed(self.quiet(number), self.width) for number in range(used))
        word, proved = cosets.lightest(packed(numbers(self.presses), self.width), basis, meter)
        presses = spelled(unpacked(word, self.height, self.width), self.width)
        return presses, not word or (proved and used == self.nullity)

    def _chase(self, top: int, black: Iterable[int]) -> list[int]:
        """The rows of presses that a top row forces, and after them the remainder."""
        rows = [0, top]
        for row in black:
            rows.append(row ^ rows[-2] ^ rows[-1] ^ self._neighbours(rows[-1]))
        return rows[1:]

    def _neighbours(self, row: int) -> int:
        return (row << 1 ^ row >> 1) & self._inside

    def _row(self, polynomial: int) -> int:
        """The row that a polynomial stands for, by Horner's rule."""
        row = 0
        for coefficient in f"{polynomial:b}":
            row = self._neighbours(row) ^ (coefficient == "1")
        return row

    @cached_property
    def _quiet_tops(self) -> list[int]:
        """The top rows of the quiet sets: number `i` has its first press in column `i`."""
        tops, top = [], self._row(divide(self._modulus, self._gcd)[0])
        for _ in range(self.nullity):
            tops.append(top)
            top = self._neighbours(top)
        return tops[::-1]

    def _proof(self, remainder: int) -> Pattern:
        """Upside down, a quiet set meets the board as often, mod 2, as its top the remainder."""
        odd = (n for n, top in enumerate(self._quiet_tops) if (top & remainder).bit_count() % 2)
        return spelled(reversed(self.quiet(next(odd))), self.width)


def _chebyshevs(argument: int) -> Iterator[int]:
    """U(0), U(1) and so on, of the polynomial `argument`."""
    before, current = 0, 1
    while True:
        yield current
        before, current = current, multiply(argument, current) ^ before


def _chebyshev(degree: int, argument: int) -> int:
    return next(islice(_chebyshevs(argument), degree, None))


def _polynomial(row: int) -> int:
    polynomial = 0
    for bit, term in zip(reversed(f"{row:b}"), _chebyshevs(X), strict=False):
        if bit == "1":
            polynomial ^= term
    return polynomial
