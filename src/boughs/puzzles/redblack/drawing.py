"""The line of best play, as a table of turns."""

from collections.abc import Iterator

from boughs.core.result import Result
from boughs.puzzles.redblack.rules import COLOURS, SIGNS, Play, Tree, falling

MOST_TURNS = 200
MOST_FALLEN = 6
HEADINGS = ("turn", "player", "cuts", "weight", "score", "also falls")
ALIGNMENTS = "><<>><"


def draw(tree: Tree, result: Result[Play]) -> str:
    summary = f"Value {result.value}: red's score minus black's, with best play."
    turns = list(_turns(tree, result.solution or ()))
    if not turns:
        return summary
    rows = [HEADINGS, *turns[:MOST_TURNS]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "  ".join(
        f"{{:{side}{width}}}" for side, width in zip(ALIGNMENTS, widths, strict=True)
    )
    lines = [summary, *(layout.format(*row).rstrip() for row in rows)]
    if len(turns) > MOST_TURNS:
        lines.append(f"... and {len(turns) - MOST_TURNS:,} more turns, which --json lists")
    return "\n".join(lines)


def _turns(tree: Tree, play: Play) -> Iterator[tuple[str, ...]]:
    falls = dict(zip(tree.branches, falling(tree), strict=True))
    bits = {branch: 1 << place for place, branch in enumerate(tree.branches)}
    standing, sign, score, turn = -1, 1, 0, 0
    for cut in play:
        if SIGNS[cut.colour] != sign:
            turn += 1
            yield str(turn), COLOURS[sign], "passes", "", str(score), ""
        turn += 1
        score += SIGNS[cut.colour] * cut.weight
        lost = _names(tree, standing & falls[cut] & ~bits[cut])
        yield str(turn), cut.colour, f"{cut.parent}-{cut.child}", str(cut.weight), str(score), lost
        standing &= ~falls[cut]
        sign = -SIGNS[cut.colour]


def _names(tree: Tree, branches: int) -> str:
    names: list[str] = []
    while branches and len(names) < MOST_FALLEN:
        branch = tree.branches[(branches & -branches).bit_length() - 1]
        names.append(f"{branch.parent}-{branch.child}")
        branches &= branches - 1
    return " ".join(names) + (f" and {branches.bit_count():,} more" if branches else "")
