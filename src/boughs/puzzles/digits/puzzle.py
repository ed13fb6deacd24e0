"""Erased digits, as the tools see it."""

from boughs.core.puzzle import Option, Puzzle
from boughs.puzzles.digits import checker, diagram, drawing, judge, textbook
from boughs.puzzles.digits.answers import method_of

STRICT = Option(
    "strict",
    "Also: the erased digits differ, no column has a digit twice, no number starts with 0.",
    bool,
    default=False,
    verbs=("judge", "solve", "count", "compare", "explain", "test", "stress", "export"),
)

PUZZLE = Puzzle(
    name="digits",
    read=judge.read,
    methods={
        "backtrack": method_of(textbook.solutions, textbook.count),
        "diagram": method_of(diagram.solutions, diagram.count),
        "auto": method_of(diagram.solutions, diagram.count),
    },
    check=checker.check,
    draw=drawing.draw,
    draw_line=drawing.draw_line,
    example="1 83 94 1795\n0\n",
    judge=judge.JUDGE,
    options=(STRICT,),
)
