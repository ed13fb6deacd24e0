import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from boughs import InputError, Stopped, cover
from tests.cover.problems import classic

ROWS = [[1, 0, 1], [0, 1, 0], [1, 1, 0]]


def test_labels_and_items_are_any_hashable_values():
    assert list(cover.solutions({"A": [1, 2], "B": [3]})) == [("A", "B")]
    options = {(0, 1): {None, 2.5}, frozenset(): ("1",), 7: iter([1]), "no": [1, "1", None]}
    assert cover.solve(options).solution == ((0, 1), frozenset(), 7)


@pytest.mark.parametrize(
    "options",
    [
        ROWS,
        np.array(ROWS),
        np.array(ROWS, dtype=bool),
        np.array(ROWS, dtype=float),
        list(np.array(ROWS)),
        [[True, False], [False, True]],
        np.eye(2),
        "1 0 1\n0 1 0\n1 1 0",
        "a b c\na c\nb\na b",
        [["a", "c"], ["b"], ["a", "b"]],
        [[0, 2], [1], [0, 1]],
        [{0}, {1}],
        (row for row in ROWS),
    ],
)
def test_options_without_labels_go_by_position(options):
    assert list(cover.solutions(options)) == [(0, 1)]


def test_a_doubtful_matrix_must_be_settled():
    with pytest.raises(InputError, match="matrix=True"):
        cover.count([[0, 1], [1, 0]])
    assert cover.count([[0, 1], [1, 0]], matrix=True).value == 1
    assert cover.count([[0, 1], [1, 0]], matrix=False).value == 2


def test_an_empty_column_of_a_matrix_is_an_item():
    assert cover.solve([[1, 1, 0]]).detail["reason"] == "no option covers item '2'"
    assert cover.count([[1, 1, 0]], secondary=[2]).value == 1
    assert cover.count(np.zeros((0, 3))).value == 0


def test_declared_items_must_be_covered():
    assert cover.count([["p"]], primary=["p", "q"]).value == 0
    assert cover.count([["p"]], multiplicities={"q": 2}).value == 0
    assert list(cover.solutions({})) == [()]


def test_colours_may_be_written_two_ways():
    as_mappings = [{"p": None, "x": 0}, {"q": None, "x": 0}, {"q": None, "x": 1}, ["q", "x"]]
    as_words = [["p", "x:0"], ["q", "x:0"], ["q", "x:1"], ["q", "x"]]
    for options in (as_mappings, as_words):
        assert list(cover.solutions(options, secondary=["x"])) == [(0, 1)]


def test_multiplicities():
    options = {"A": ["p"], "B": ["p"], "C": ["p", "q"]}
    found = cover.solutions(options, multiplicities={"p": 2, "q": (0, 1)})
    assert sorted(found) == [("A", "B"), ("A", "C"), ("B", "C")]


@pytest.mark.parametrize(
    ("options", "keywords", "cause"),
    [
        ({"A": ["p", "p"]}, {}, "option 'A': item 'p' is in the option twice"),
        ([["p", "x:A", "x:B"]], {"secondary": ["x"]}, "twice"),
        ([["p", "z"]], {"primary": ["p"]}, "option 0: item 'z' is unknown"),
        ([["p"]], {"primary": ["p"], "secondary": ["p"]}, "declared twice"),
        ([{"p": "red"}], {}, "has a colour"),
        ([["p"]], {"multiplicities": {"p": (2, 1)}}, "2 to 1 times"),
        ([["p"]], {"multiplicities": {"p": 1.5}}, "expected N or"),
        ([["p", "x"]], {"multiplicities": {"x": 2}, "secondary": ["x"]}, "a primary item"),
        ([[["p"]]], {}, "hashable"),
        (["pq"], {}, "found str as an option"),
        ([1, 2], {}, "found int as an option"),
        (None, {}, "found NoneType"),
        (np.array([[1, 2]]), {}, "only 0 and 1"),
        ([[1, 0], [1]], {"matrix": True}, "row 1 has 1 cells"),
        ("p\np", {"secondary": ["x"]}, "text declares its own items"),
    ],
)
def test_bad_values_are_refused_at_the_call(options, keywords, cause):
    with pytest.raises(InputError, match=cause):
        cover.solutions(options, **keywords)


def test_an_option_without_a_primary_item_is_dropped_with_a_warning():
    with pytest.warns(UserWarning, match="option 'B' has no primary item"):
        assert cover.count({"A": ["p"], "B": ["x"]}, secondary=["x"]).value == 1


def test_solutions_are_lazy():
    found = list(islice(cover.solutions(classic("dominoes", 20, 20).options), 30))
    assert len(set(found)) == 30


def test_a_time_limit_ends_a_listing_loudly():
    with pytest.raises(Stopped):
        list(cover.solutions(classic("dominoes", 20, 20).options, time_limit=0.05))


def test_threads_give_the_same_count():
    assert cover.count(classic("langford", 11).options, jobs=2).value == 35584


@pytest.mark.parametrize(("size", "heavy"), [(2, []), (8, ["llvmlite"])])
def test_imports_are_light(size, heavy):
    program = f"""
import sys
from boughs import cover
cover.count([[row, ~column] for row in range({size}) for column in range({size})])
print([name for name in ("llvmlite", "numba", "numpy") if name in sys.modules])
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == f"{heavy}\n"
