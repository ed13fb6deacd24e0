"""Count a Life board's parents with pyganak.

Standard input is a `.cells` drawing with full rows, and the argument is `torus` or `dead`. Each
cell's rule is spelled out over its neighbours, so the formula has one variable a cell and no more.
"""

import sys
from itertools import combinations, product

from pyganak import Counter


def clauses(cell, around, alive):
    def never(live, dead):
        """Not so many of the neighbours alive while so many others are dead."""
        for some in combinations(around, live):
            for others in combinations([other for other in around if other not in some], dead):
                yield [-one for one in some] + list(others)

    others = len(around)
    if not alive:
        yield from never(3, others - 3)
        yield from ([-cell, *clause] for clause in never(2, others - 2))
        return
    yield from never(4, 0)
    yield from never(0, others - 1)
    yield from ([cell, *clause] for clause in never(0, others - 2))


def main():
    rows = [line.strip() for line in sys.stdin if not line.startswith("!")]
    height, width = len(rows), len(rows[0])
    names = {cell: name for name, cell in enumerate(product(range(height), range(width)), 1)}
    counter = Counter()
    counter.new_vars(len(names))
    for (row, column), name in names.items():
        block = product(range(row - 1, row + 2), range(column - 1, column + 2))
        if sys.argv[1] == "torus":
            block = [(y % height, x % width) for y, x in block]
        around = [names[cell] for cell in block if names.get(cell, name) != name]
        counter.add_clauses(list(clauses(name, around, rows[row][column] == "O")))
    print(counter.count())


main()
