"""New Red-Black Tree: minimax over the set of branches that still stand, remembered.

Of a player's leaves on one node, only the heaviest is tried. Cutting a lighter one leaves the same
shape, and what that loses now is the most that it can win back later.
"""

from __future__ import annotations

from functools import cache


def value(branches: list[list[int]]) -> int:
    cuts: dict[int, list[tuple[int, int, int, int]]] = {1: [], -1: []}

    def grow(node: int, stem: int) -> int:
        """Note the cuts beyond a node, and give the set of the branches there."""
        beyond, leaves = 0, {1: 0, -1: 0}
        for at in sorted(range(len(branches)), key=lambda at: -branches[at][3]):
            end, other_end, colour, weight = branches[at]
            if at != stem and node in (end, other_end):
                falls = 1 << at | grow(end + other_end - node, at)
                better = leaves[colour] if falls == 1 << at else 0
                leaves[colour] |= falls if falls == 1 << at else 0
                cuts[colour].append((1 << at, better, falls, weight))
                beyond |= falls
        return beyond

    @cache
    def lead(standing: int, player: int) -> int:
        if not standing:
            return 0
        leads = [
            weight - lead(standing & ~falls, -player)
            for branch, better, falls, weight in cuts[player]
            if standing & branch and not standing & better
        ]
        return max(leads) if leads else -lead(standing, -player)

    return lead(grow(0, -1), 1)


def main() -> None:
    print(value([list(map(int, input().split())) for _ in range(int(input()))]))


if __name__ == "__main__":
    main()
