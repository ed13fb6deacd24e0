"""The results that every method gives."""

from boughs.core.result import Result
from boughs.puzzles.inverso.checker import check_proof
from boughs.puzzles.inverso.rules import Board, Pattern, size_of


def a_solution(presses: Pattern) -> Result[Pattern]:
    return Result(value=size_of(presses), solution=presses)


def fewest(presses: Pattern, nullity: int, *, proved: bool = True) -> Result[Pattern]:
    return Result("exact" if proved else "bound", size_of(presses), presses, {"nullity": nullity})


def unsolvable(board: Board, proof: Pattern) -> Result[Pattern]:
    """No solution. The tools check only solutions, so the proof is checked here."""
    check_proof(board, proof)
    reason = (
        f"an odd number of the proof's {size_of(proof):,} cells are black, "
        "and every press flips an even number of them"
    )
    return Result(detail={"reason": reason, "proof": proof})
