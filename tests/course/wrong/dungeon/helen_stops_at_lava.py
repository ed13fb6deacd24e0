"""Wrong: lava stops Helen as rock does, where it should forbid the step."""

height, width = map(int, input().split())
cells = "".join(input() for _ in range(height))
ways = {"N": -width, "S": width, "W": -1, "E": 1}
couplings = [(ways["NSWE"[at]], ways[hers]) for at, hers in enumerate(input())]


def search():
    queue = [(cells.index("P"), cells.index("H"), 0)]
    seen = {queue[0][:2]}
    for paris, helen, steps in queue:
        for his_way, her_way in couplings:
            his, hers = paris + his_way, helen + her_way
            if cells[his] in "#!" or steps == 255:
                continue
            if cells[hers] in "#!":
                hers = helen
            if his == hers or (his, hers) == (helen, paris):
                return steps + 1
            if (his, hers) not in seen:
                seen.add((his, hers))
                queue.append((his, hers, steps + 1))
    return "Impossible"


print(search())
