"""The red-black tree game, as the tools see it."""

from boughs.core.puzzle import Method, Puzzle
from boughs.puzzles.redblack import checker, drawing, judge, textbook

EXAMPLE = """\
7
0 1 1 4
0 2 -1 3
1 3 -1 6
1 4 1 2
2 5 1 7
2 6 1 5
5 7 -1 1
"""

PUZZLE = Puzzle(
    name="redblack",
    read=judge.read_several,
    methods={
        "minimax": Method(textbook.minimax),
        "memo": Method(textbook.memo),
        "auto": Method(textbook.memo),
    },
    check=checker.check,
    draw=drawing.draw,
    example=EXAMPLE,
    judge=judge.JUDGE,
)
