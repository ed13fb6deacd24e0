"""CaDiCaL through PySAT on the plain encoding. For each line, print 1 if it has a solution, else 0.

There is a variable for each cell and digit. Each cell has exactly one digit, and each row, column
and box has each digit exactly once, with a clause for every pair. The givens are unit clauses.
"""

import sys
from functools import cache
from itertools import combinations
from math import isqrt

from pysat.solvers import Cadical195


@cache
def rules(side: int) -> list[list[int]]:
    box, cells = isqrt(side), range(side * side)
    rows = [[cell for cell in cells if cell // side == n] for n in range(side)]
    columns = [[cell for cell in cells if cell % side == n] for n in range(side)]
    boxes = [
        [c for c in cells if c // side // box * box + c % side // box == n] for n in range(side)
    ]
    groups = [[cell * side + digit + 1 for digit in range(side)] for cell in cells]
    for unit in rows + columns + boxes:
        groups += [[cell * side + digit + 1 for cell in unit] for digit in range(side)]
    return groups + [[-one, -other] for group in groups for one, other in combinations(group, 2)]


def main() -> None:
    for line in sys.stdin.read().split():
        side = isqrt(len(line))
        givens = [[c * side + ord(s) - ord("A") + 1] for c, s in enumerate(line) if s != "."]
        with Cadical195(bootstrap_with=givens + rules(side)) as solver:
            print(int(solver.solve()), flush=True)


if __name__ == "__main__":
    main()
