"""Life, as the tools see it."""

from dataclasses import replace

from boughs.core.puzzle import Puzzle
from boughs.puzzles.life import checker, drawing, forms, judge, sliced, textbook
from boughs.puzzles.life.answers import method_of

EXAMPLE = "x = 4, y = 3, rule = B3/S23:T4,3\n2o$2o!\n"
SLICED = replace(method_of(sliced.parents), count=sliced.count)

PUZZLE = Puzzle(
    name="life",
    read=forms.read,
    methods={"brute-force": method_of(textbook.brute_force), "bit-sliced": SLICED, "auto": SLICED},
    check=checker.check,
    draw=drawing.draw,
    example=EXAMPLE,
    judge=judge.JUDGE,
    options=forms.OPTIONS,
    writers=forms.WRITERS,
    answer_files=forms.ANSWER_FILES,
)
