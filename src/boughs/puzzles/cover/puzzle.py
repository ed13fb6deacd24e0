"""Exact cover, as the tools see it."""

from functools import partial

from boughs.core.puzzle import Puzzle
from boughs.puzzles.cover import checker, drawing, forms, textbook, tuned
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
    methods={"dlx": method_of(textbook.covers, textbook.count)}
    | {
        name: method_of(partial(tuned.covers, name), partial(tuned.count, name))
        for name in ("bits", "cells", "memo", "auto")
    },
    check=checker.check,
    draw=drawing.draw,
    example=EXAMPLE,
    options=forms.OPTIONS,
    writers=forms.WRITERS,
)
