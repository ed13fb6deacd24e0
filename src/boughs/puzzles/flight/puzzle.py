"""Flight, as the tools see it."""

from boughs.core.puzzle import Method, Puzzle
from boughs.puzzles.flight import checker, drawing, judge, textbook

PUZZLE = Puzzle(
    name="flight",
    read=judge.read,
    methods={"bfs": Method(textbook.bfs), "auto": Method(textbook.bfs)},
    check=checker.check,
    draw=drawing.draw,
    example="5 8 4\nPPLLPPLP\nLPLPPLLP\nPPLPLLPP\nPLLLLPPL\nPPPLPPLP\n",
    judge=judge.JUDGE,
)
