"""Solve Lights Out by SymPy's sparse elimination over GF(2).

Standard input is a board of `b` and `w` with one solution. Print the seconds that the elimination
took, and then the presses as rows of 1 and 0.
"""

import sys
import time

from sympy import GF
from sympy.polys.matrices import DomainMatrix

CROSS = ((-1, 0), (0, -1), (0, 0), (0, 1), (1, 0))


def main() -> None:
    board = sys.stdin.read().split()
    height, width, field = len(board), len(board[0]), GF(2)
    cells = height * width
    equations = {}
    for cell in range(cells):
        row, column = divmod(cell, width)
        near = ((row + down, column + right) for down, right in CROSS)
        terms = [r * width + c for r, c in near if 0 <= r < height and 0 <= c < width]
        equations[cell] = dict.fromkeys(terms + [cells] * (board[row][column] == "b"), field.one)
    matrix = DomainMatrix(equations, (cells, cells + 1), field)
    start = time.perf_counter()
    reduced, pivots = matrix.rref()
    print(time.perf_counter() - start)
    assert pivots == tuple(range(cells)), "the board has no solution, or several"
    rows = reduced.to_dod()
    presses = "".join("01"[cells in rows[cell]] for cell in range(cells))
    print(*(presses[at : at + width] for at in range(0, cells, width)))


main()
