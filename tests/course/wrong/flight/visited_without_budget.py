"""Wrong: a cell counts as visited whatever budget was left on arrival."""

from collections import deque

height, width, budget = map(int, input().split())
field = [input() for _ in range(height)]
queue, visited = deque([(0, 0, budget, 0)]), {(0, 0)}
while queue:
    row, column, left, time = queue.popleft()
    if (row, column) == (height - 1, width - 1):
        print(time)
        break
    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
        for length in range(1, max(left, 1) + 1):
            r, c = row + down * length, column + right * length
            if 0 <= r < height and 0 <= c < width and field[r][c] == "P" and (r, c) not in visited:
                visited.add((r, c))
                queue.append((r, c, left - length * (length > 1), time + 1))
else:
    print("impossible")
