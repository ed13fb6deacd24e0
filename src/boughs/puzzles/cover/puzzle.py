"""Exact cover, as the tools see it."""

from boughs.core.puzzle import Puzzle
from boughs.puzzles.cover import checker, drawing, forms, textbook
from boughs.puzzles.cover.answers import method_of

EXAMPLE = """\
| Seven items, then eight options. Two sets of options have each item exactly once.
a b c d e f g
a d
b c f
a b e
c g
d f
e g
b d g
c e f
"""

PUZZLE = Puzzle(
    name="cover",
    read=forms.read,
    methods={"dlx": method_of(textbook.dancing_links), "auto": method_of(textbook.dancing_links)},
    check=checker.check,
    draw=drawing.draw,
    example=EXAMPLE,
    options=forms.OPTIONS,
    writers=forms.WRITERS,
)
