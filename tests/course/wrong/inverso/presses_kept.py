"""Wrong: the list of presses is not emptied between boards."""

NEAR = [
    {other for other in range(9) if abs(cell // 3 - other // 3) < 2 > abs(cell % 3 - other % 3)}
    for cell in range(9)
]
presses = []


def clear(black, cell):
    if cell == 9:
        return not black
    presses.append(cell + 1)
    if clear(black ^ NEAR[cell], cell + 1):
        return True
    presses.pop()
    return clear(black, cell + 1)


for _ in range(int(input())):
    clear({cell for cell, colour in enumerate(input()) if colour == "b"}, 0)
    print("".join(map(str, presses)) or 11)
