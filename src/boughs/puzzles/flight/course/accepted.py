"""Flying over the Field: breadth-first search over (budget spent, cell), a whole layer at a time.

A set of states is one integer. It has a plane of bits for each amount spent, and each plane is the
field with an empty column and row after it, at which moves end. Flying one cell is then one shift:
to the next plane and the next cell.
"""

from __future__ import annotations


def least_time(rows: list[str], budget: int) -> int | None:
    stride = len(rows[0]) + 1
    plane = "".join(row + " " for row in rows) + " " * stride

    def states(cells: str, wanted: str) -> int:
        return int("".join("01"[cell in wanted] for cell in reversed(cells)) * (budget + 1), 2)

    unseen = states(plane, "P")
    goal = states("G".rjust(len(rows) * stride - 1).ljust(len(plane)), "G")
    flights = []  # in each direction, of 1, 2, 4... cells: the shift, and where it may end
    for step in (1, -1, stride, -stride):
        shift, ends = len(plane) + step, states(plane, "PL")
        flights.append([(shift, ends)])
        while ends := ends & ends << shift:
            shift *= 2
            flights[-1].append((shift, ends))
    layer, time = 1, 0
    while layer and not layer & goal:
        unseen ^= layer
        reached = layer << 1 | layer >> 1 | layer << stride | layer >> stride
        for doublings in flights:
            aloft = layer
            for shift, ends in doublings:
                aloft |= aloft << shift & ends
            reached |= aloft
        layer, time = reached & unseen, time + 1
    return time if layer else None


def main() -> None:
    height, _, budget = map(int, input().split())
    time = least_time([input().strip() for _ in range(height)], budget)
    print("impossible" if time is None else time)


if __name__ == "__main__":
    main()
