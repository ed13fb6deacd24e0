"""Inverso, as the tools see it."""

from boughs.core.puzzle import Puzzle
from boughs.puzzles.inverso import algebra, checker, drawing, forms, judge, textbook

PUZZLE = Puzzle(
    name="inverso",
    read=forms.read,
    methods={
        "brute-force": textbook.BRUTE_FORCE,
        algebra.NAME: algebra.ALGEBRA,
        "auto": algebra.ALGEBRA,
    },
    check=checker.check,
    draw=drawing.draw,
    draw_line=drawing.draw_line,
    example="bbw\nbwb\nwbw\n",
    judge=judge.JUDGE,
    options=(forms.PRESS,),
)
