"""Wrong: on a narrow torus a neighbour must count once for each direction that leads to it."""

import sys

numbers = map(int, sys.stdin.read().split())
for case, height in enumerate(iter(numbers.__next__, 0), 1):
    width = next(numbers)
    target = sum(1 << next(numbers) * width + next(numbers) for _ in range(next(numbers)))
    around = []
    for cell in range(height * width):
        row, column = divmod(cell, width)
        near = {
            (r % height, c % width)
            for r in range(row - 1, row + 2)
            for c in range(column - 1, column + 2)
        }
        around.append(sum(1 << r * width + c for r, c in near - {(row, column)}))
    count = 0
    for parent in range(1 << height * width):
        for cell, mask in enumerate(around):
            neighbours = bin(parent & mask).count("1")
            if (neighbours == 3 or (neighbours == 2 and parent >> cell & 1)) != target >> cell & 1:
                break
        else:
            count += 1
    print(f"Case {case}:", f"{count} possible ancestors." if count else "Garden of Eden.")
