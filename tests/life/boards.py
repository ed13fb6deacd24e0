"""Boards for the tests."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from boughs.puzzles.life import generator
from boughs.puzzles.life.rules import BOUNDARIES, LIFE, Board, Rule

NUMBERS = st.sets(st.integers(0, 8)).map(sorted).map(tuple)
RULES = st.just(LIFE) | st.builds(Rule, NUMBERS, NUMBERS)


@st.composite
def boards(draw, most_cells, generations=1):
    """Any boundary and rule, with a parent of at most so many cells. Most have parents."""
    boundary, rule = draw(st.sampled_from(BOUNDARIES)), draw(RULES)
    if boundary == "free" and (1 + 2 * generations) ** 2 > most_cells:
        boundary = "dead"
    if boundary == "confined":
        rule = rule._replace(births=tuple(number for number in rule.births if number))
    extra = 2 * generations * (boundary == "free")
    sides = range(1, most_cells + 1)
    sizes = [(h, w) for h in sides for w in sides if (h + extra) * (w + extra) <= most_cells]
    size = draw(st.sampled_from(sorted(sizes, key=min, reverse=True)))
    make = draw(st.sampled_from([generator.soup, generator.soup, generator.noise]))
    chance = Random(draw(st.integers(0, 1 << 30)))
    board = make(chance, size, {"boundary": boundary, "rule": str(rule)})
    doubt = draw(st.sampled_from([0, 0.2, 0.7]))
    rows = ("".join("?" if chance.random() < doubt else cell for cell in row) for row in board.rows)
    return replace(board, rows=tuple(rows), generations=generations)


def soup(height, width, boundary="torus", seed=0):
    return generator.soup(Random(seed), (height, width), {"boundary": boundary})


def filled(symbol, height, width, boundary):
    return Board((symbol * width,) * height, boundary)
