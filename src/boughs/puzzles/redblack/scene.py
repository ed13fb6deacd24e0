"""The game in pictures: the branch that is cut, those that fall with it, and the score."""

from collections.abc import Callable
from typing import Any, NamedTuple

from boughs.core import scene
from boughs.core.result import Result
from boughs.core.scene import Cell, Narrator, Outcome, Scene, Scenery, Step, Token, plural
from boughs.puzzles.redblack.rules import SIGNS, Play, Tree, depth_first, falling
from boughs.puzzles.redblack.textbook import Position

MOST_BRANCHES = 60
KEY = ((Token((0, 0), "4", "red"), "red's branch, of weight 4"), (Cell("4", ring=""), "black's"))


def _panel(tree: Tree, order: list[int], look: Callable[[int], scene.Branch]) -> scene.Tree:
    """`look` gives the label and the state of a branch, by its place. Parents come first."""
    shown = order[:MOST_BRANCHES]
    ending_at = {tree.branches[place].child: number for number, place in enumerate(shown)}
    branches = []
    for place in shown:
        branch = tree.branches[place]
        red = branch.colour == "red"
        parent = ending_at.get(branch.parent)
        branches.append(
            look(place)._replace(parent=parent, ink="red" if red else "", square=not red)
        )
    title = f"Only {len(shown)} of the {len(order):,} branches" if shown != order else ""
    return scene.Tree(branches, title)


def answer(tree: Tree, result: Result[Play]) -> Scene:
    turns = {branch: turn for turn, branch in enumerate(result.solution or (), 1)}

    def look(place: int) -> scene.Branch:
        branch = tree.branches[place]
        if branch in turns:
            return scene.Branch(None, f"#{turns[branch]}: {branch.weight}")
        return scene.Branch(None, str(branch.weight), state="falling")

    caption = (
        f"With best play, red's score minus black's is {result.value}. "
        "The cuts are numbered in order; dotted branches fall unscored."
    )
    return Scene(caption, [_panel(tree, depth_first(tree), look)], KEY)


class Turn(NamedTuple):
    """A position on the line being searched, with red's lead so far."""

    position: Position
    score: int


class Minimax(Narrator):
    """The search values a position for the player to move. Here all is told from red's side."""

    def __init__(self, tree: Tree) -> None:
        super().__init__()
        self.game = tree
        self.order, self.falls = depth_first(tree), falling(tree)
        self.line = [Turn(Position((1 << len(tree.branches)) - 1, "red"), 0)]
        self.positions, self.recalled = 1, 0
        self.just_recalled = False

    def opening(self) -> Step:
        sentence = (
            "Red and black cut their own branches in turn, and score the weights. "
            "The score is red's minus black's: red wants it high, black low."
        )
        return self._step(sentence)

    def on_enter(self, state: Position, depth: int, move: int | None) -> Step | None:
        if not depth:
            return None
        self.positions += 1
        before, score = self.line[-1]
        if move is None:
            self.line.append(Turn(state, score))
            self.tree.descend("pass")
            return self._step(f"{before.turn.title()} has no branch left to cut, and passes.")
        gain = SIGNS[before.turn] * self.game.branches[move].weight
        self.line.append(Turn(state, score + gain))
        self.tree.descend(f"{gain:+}"[:12])
        fallen = before.standing & self.falls[move]
        sentence = f"{before.turn.title()} tries this cut, which makes the score {score + gain}"
        if others := fallen.bit_count() - 1:
            sentence += (
                f" and brings down {plural(others, 'more branch', 'more branches')} unscored"
            )
        return self._step(f"{sentence}.", cut=move, fallen=fallen)

    def on_recall(self, value: int, **_: Any) -> Step:
        self.recalled += 1
        self.just_recalled = True
        sentence = (
            "Other cuts have led to this position already. The memo says that best play ends at "
            f"{self._final(value)}, so go back without a search."
        )
        return self._step(sentence, "backtrack")

    def on_leave(self, state: Position, depth: int, value: int) -> Step | None:
        final, node, step = self._final(value), self.tree.at, None
        if not depth:
            self.tree.close("solution")
            return self._step(f"Every line is searched: the game is worth {final}.", "solution")
        if not self.just_recalled and not state.standing:
            step = self._step(f"No branch is left, so this line ends at {final}.", "backtrack")
        elif not self.just_recalled:
            extreme = "highest" if state.turn == "red" else "lowest"
            sentence = (
                f"Back here, {state.turn} has tried all, and takes the {extreme} end: {final}."
            )
            step = self._step(sentence)
        self.just_recalled = False
        self.line.pop()
        self.tree.ascend()
        return step and step._replace(node=node)

    def _final(self, value: int) -> int:
        position, score = self.line[-1]
        return score + SIGNS[position.turn] * value

    def _step(self, sentence: str, outcome: Outcome = "", cut: int = -1, fallen: int = 0) -> Step:
        position, score = self.line[-1]

        def look(place: int) -> scene.Branch:
            branch = scene.Branch(None, str(self.game.branches[place].weight))
            if fallen >> place & 1:
                return branch._replace(state="cut" if place == cut else "falling")
            return branch if position.standing >> place & 1 else branch._replace(state="gone")

        counters: dict[str, int | str] = {"score": score, "to move": position.turn}
        counters |= {"positions": self.positions, "recalled": self.recalled}
        key = (*KEY, (Cell(ground="focus"), "cut"))
        return Step(Scene(sentence, [_panel(self.game, self.order, look)], key), counters, outcome)


SCENE = Scenery("solve", answer, {"minimax": Minimax, "memo": Minimax})
