"""Escape from the Dungeon: breadth-first search over the pair of cells."""

from __future__ import annotations

MOST_STEPS = 255


def fewest_steps(cells: str, width: int, word: str) -> int | None:
    ways = {"N": -width, "S": width, "W": -1, "E": 1}
    couplings = [(ways[his], ways[word[at]]) for at, his in enumerate("NSWE")]
    layer = [(cells.index("P"), cells.index("H"))]
    seen = set(layer)
    for steps in range(1, MOST_STEPS + 1):
        earlier, layer = layer, []
        for paris, helen in earlier:
            for his_way, her_way in couplings:
                his, hers = paris + his_way, helen + her_way
                if cells[his] in "#!" or cells[hers] == "!":
                    continue
                if cells[hers] == "#":
                    hers = helen
                if his == hers or (his, hers) == (helen, paris):
                    return steps
                if (his, hers) not in seen:
                    seen.add((his, hers))
                    layer.append((his, hers))
    return None


def main() -> None:
    height, width = map(int, input().split())
    cells = "".join(input().strip() for _ in range(height))
    print(fewest_steps(cells, width, input().strip()) or "Impossible")


if __name__ == "__main__":
    main()
