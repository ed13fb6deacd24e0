"""Simple Puzzle: try each choice of erased columns, with 0 in each.

The columns differ, so what the sum then lacks spells the erased digits.
"""

from __future__ import annotations

from itertools import permutations


def solutions(remnants: list[str], total: int) -> list[tuple[int, ...]]:
    width = len(remnants[0]) + 1
    opened = [[int(text[:at] + "0" + text[at:]) for at in range(width)] for text in remnants]
    units = [10 ** (width - 1 - column) for column in range(width)]
    found = set()
    for columns in permutations(range(width), len(remnants)):
        lack = total - sum(opened[row][at] for row, at in enumerate(columns))
        numbers = tuple(
            opened[row][at] + lack // units[at] % 10 * units[at] for row, at in enumerate(columns)
        )
        if sum(numbers) == total:
            found.add(numbers)
    return sorted(found)


def main() -> None:
    for label, *remnants, total in iter(lambda: input().split(), ["0"]):
        for numbers in solutions(remnants, int(total)) or [(0,)]:
            print(label, *numbers)


if __name__ == "__main__":
    main()
