"""Is this an input of New Red-Black Tree?"""

from __future__ import annotations

import re

MOST_BRANCHES = 20
HEAVIEST = 1000


def fault(text: str) -> str | None:
    node = "(?:0|[1-9][0-9]?)"
    form = re.fullmatch(f"([1-9][0-9]?)\n((?:{node} {node} -?1 [1-9][0-9]{{0,3}}\n)+)", text)
    if not form:
        return "expected n, then lines `a b c w` in which c is 1 or -1 and w is positive"
    total, branches = int(form[1]), [tuple(map(int, line.split())) for line in form[2].splitlines()]
    if total > MOST_BRANCHES or len(branches) != total:
        return f"expected n branches, {MOST_BRANCHES} at most"
    if any(branch[3] > HEAVIEST for branch in branches):
        return f"a weight may be {HEAVIEST} at most"
    joined = {0}
    for _ in branches:
        joined = joined.union(*(branch[:2] for branch in branches if joined & set(branch[:2])))
    if joined != set(range(total + 1)):
        return "the branches must form a tree on the nodes 0 to n"
    return None
