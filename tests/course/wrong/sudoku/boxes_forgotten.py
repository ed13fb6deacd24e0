"""Wrong: a digit is tried if its row and column lack it, whatever its box has."""


def solutions(grid):
    choices = [
        (set("123456789") - set(grid[cell // 9 * 9 :][:9] + grid[cell % 9 :: 9]), cell)
        for cell in range(81)
        if grid[cell] == "_"
    ]
    if not choices:
        return [grid]
    digits, cell = min(choices, key=lambda choice: len(choice[0]))
    return [full for digit in digits for full in solutions(grid[:cell] + digit + grid[cell + 1 :])]


for number in range(1, int(input()) + 1):
    found = solutions("".join(input() for _ in range(9)))
    print("\n" * (number > 1) + f"Puzzle {number}", end=" ")
    if len(found) == 1:
        print("solution is", *(found[0][at : at + 9] for at in range(0, 81, 9)), sep="\n")
    else:
        print(f"has {len(found)} solutions" if found else "has no solution")
