"""Inverso in pictures: the board, the presses so far, and the cells that the last one flipped."""

from collections.abc import Callable, Collection

from boughs.core.result import Result
from boughs.core.scene import (
    PICTURE_WINDOW,
    STEP_WINDOW,
    Cell,
    Grid,
    Narrator,
    Outcome,
    Place,
    Scene,
    Scenery,
    Step,
    Token,
    Window,
    named,
    plural,
)
from boughs.puzzles.inverso.rules import Board, Pattern, size_of

PRESS, PROOF = Token((0, 0), "", "green"), Token((0, 0), "✕", "red")
KEY = ((PRESS, "pressed"), (Cell(ground="white", ring="orange"), "just flipped"))


def _panel(
    window: Window,
    is_black: Callable[[Place], bool],
    tokens: list[Token],
    flipped: Collection[Place] = (),
) -> Grid:
    def cell_at(place: Place) -> Cell:
        cell = Cell(ground="black" if is_black(place) else "white")
        return cell._replace(ring="orange") if place in flipped else cell

    return Grid(window, window.cells(cell_at), tokens=tokens)


def _within(pattern: Pattern) -> Callable[[Place], bool]:
    return lambda place: pattern[place[0]][place[1]] == "1"


def answer(board: Board, result: Result[Pattern]) -> Scene:
    if result.solution is None:
        caption = f"No solution: {result.detail['reason']}."
        marked, sign, meaning = result.detail["proof"], PROOF, "a cell of the proof"
    else:
        presses = plural(size_of(result.solution), "press", "presses")
        standing = "the fewest possible" if result.status == "exact" else "not proved the fewest"
        caption = f"The board turns white in {presses}, {standing}."
        marked, sign, meaning = result.solution, PRESS, "press here, in any order"
    window = Window.on(board.height, board.width, PICTURE_WINDOW)
    places = ((row, column) for row in window.rows for column in window.columns)
    tokens = [sign._replace(place=place) for place in filter(_within(marked), places)]
    return Scene(caption, [_panel(window, _within(board.rows), tokens)], [(sign, meaning)])


class BruteForce(Narrator):
    """A node of the tree is a set of presses. Its children each add a later cell."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self.board = board
        self.tried = self.solutions = 0
        self.latest = (0, 0)

    def opening(self) -> Step:
        sets = f"2^{self.board.height * self.board.width}"
        sentence = (
            "A second press undoes the first, and the order does not matter. "
            f"So try each of the {sets} sets of cells once."
        )
        return self._step(sentence, _within(self.board.rows), [])

    def on_press(
        self, cell: Place, flipped: set[Place], black: set[Place], pressed: list[Place]
    ) -> Step:
        self.latest = cell
        self.tree.descend(named(cell))
        sentence = (
            f"Press {named(cell)}, which flips {plural(len(flipped), 'cell')}. "
            "The sets that have it come first."
        )
        return self._step(sentence, black.__contains__, pressed, flipped)

    def on_undo(
        self, cell: Place, flipped: set[Place], black: set[Place], pressed: list[Place]
    ) -> Step:
        self.latest = cell
        self.tree.ascend()
        sentence = f"Take back {named(cell)}, by pressing it again. Now for the sets without it."
        return self._step(sentence, black.__contains__, pressed, flipped)

    def on_dead_end(self, black: set[Place], pressed: list[Place]) -> Step:
        sentence = f"Every cell is decided, and this set leaves {len(black):,} black: a dead end."
        return self._judged(sentence, black, pressed, "backtrack")

    def on_solution(self, black: set[Place], pressed: list[Place]) -> Step:
        self.solutions += 1
        presses = plural(len(pressed), "press", "presses")
        sentence = f"The board is white, after {presses}. Go on, in case fewer will do."
        return self._judged(sentence, black, pressed, "solution")

    def _judged(
        self, sentence: str, black: set[Place], pressed: list[Place], outcome: Outcome
    ) -> Step:
        self.tried += 1
        self.tree.close(outcome)
        return self._step(sentence, black.__contains__, pressed)._replace(outcome=outcome)

    def _step(
        self,
        sentence: str,
        is_black: Callable[[Place], bool],
        pressed: list[Place],
        flipped: Collection[Place] = (),
    ) -> Step:
        window = Window.on(self.board.height, self.board.width, STEP_WINDOW, self.latest)
        tokens = [PRESS._replace(place=place) for place in pressed if window.shows(place)]
        counters = {"presses": len(pressed), "sets tried": self.tried, "solutions": self.solutions}
        return Step(Scene(sentence, [_panel(window, is_black, tokens, flipped)], KEY), counters)


SCENE = Scenery("solve", answer, {"brute-force": BruteForce})
