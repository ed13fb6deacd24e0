"""One CaDiCaL solver, and as a script, a server of it on standard input and output.

This calls `pysolvers`, PySAT's extension module, directly. On the main thread PySAT's own classes
install a SIGINT handler that jumps out of the solver's C++ code and stays installed afterwards.
"""

import marshal
import signal
import sys
from typing import NamedTuple

import pysolvers  # type: ignore[import-not-found]

Literals = tuple[int, ...]
SATISFIABLE, UNDECIDED = 1, 0
NO_SIGNAL_HANDLER = 0


class Outcome(NamedTuple):
    decided: bool
    model: list[int] | None
    conflicts: int


class Cadical:
    def __init__(self) -> None:
        self._solver = pysolvers.cadical195_new()

    def search(self, clauses: list[Literals], assumptions: Literals, budget: int) -> Outcome:
        """Add clauses, then search for at most `budget` conflicts. With 0, only add."""
        solver, add = self._solver, pysolvers.cadical195_add_cl
        for clause in clauses:
            add(solver, clause)
        if not budget:
            return Outcome(False, None, 0)
        before = self._conflicts()
        pysolvers.cadical195_cbudget(solver, budget)
        status = pysolvers.cadical195_solve_lim(solver, assumptions, NO_SIGNAL_HANDLER)
        model = (pysolvers.cadical195_model(solver) or []) if status == SATISFIABLE else None
        return Outcome(status != UNDECIDED, model, self._conflicts() - before)

    def close(self) -> None:
        pysolvers.cadical195_del(self._solver, None)

    def _conflicts(self) -> int:
        return int(pysolvers.cadical195_acc_stats(self._solver)["conflicts"])


def serve() -> None:
    """Answer calls of `search` until the caller kills this process, or dies and ends its input."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    solver = Cadical()
    while True:
        outcome = solver.search(*marshal.loads(marshal.load(sys.stdin.buffer)))
        marshal.dump(marshal.dumps(tuple(outcome)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
