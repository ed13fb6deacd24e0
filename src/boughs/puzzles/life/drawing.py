"""A parent as text, for a person."""

from boughs.core.result import Result
from boughs.puzzles.life.rules import Board, Picture

LARGEST_SHOWN = 120


def draw(board: Board, result: Result[Picture]) -> str:
    setting = f"{board.rule}, boundary {board.boundary}"
    if (parent := result.solution) is None:
        return f"No parent ({setting}): {result.detail['reason']}."
    what = (
        "A parent" if board.generations == 1 else f"{board.generations} generations back, a board"
    )
    heading = f"{what} with {result.value} live cell{'s' * (result.value != 1)}"
    if board.fewest:
        heading += ", the fewest possible" if result.status == "exact" else ", not proved fewest"
    if beyond := board.reach(board.generations):
        setting += f", so {beyond} more on each side"
    if max(len(parent), len(parent[0])) > LARGEST_SHOWN:
        return f"{heading} ({setting}).\nIt is too large to draw: use --json or -o parent.rle."
    return "\n".join([f"{heading} ({setting}):", *parent])
