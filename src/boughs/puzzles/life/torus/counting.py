"""A torus's parents are the closed walks round its ring, summed over the nodes of one layer."""

from itertools import accumulate
from typing import NamedTuple, TypeVar

from boughs.core.meter import Meter
from boughs.native.buffers import I64, U32, U64, Buffer
from boughs.native.loader import load
from boughs.puzzles.life.rules import Board
from boughs.puzzles.life.torus.graph import Builder, Layer, edge_count
from boughs.puzzles.life.torus.layout import FRONTS, LANES, LIMB_BITS, Walks
from boughs.puzzles.life.verdicts import transposed, verdicts

Kind = TypeVar("Kind", bound=Buffer)

MOST_PARTS = 128
COST_OF_A_PART = 1 << 28
"""In start nodes times edges. A cheaper part would spend its time on setting up."""
WORTH_TURNING = 20_000
"""With so many start nodes, a square board's other ring may repay the time to build it."""


class Ring(NamedTuple):
    """The layers in both directions, packed as `Walks` describes."""

    starts: U32
    edges: U64
    first_start: I64
    first_edge: I64
    nodes: int
    limbs: int

    def closed_walks(self, starts: range, meter: Meter) -> int:
        kernel = load("boughs.puzzles.life.torus.walk_kernel", meter)
        walks = Walks(
            layers=len(self.first_start) // 2,
            nodes=self.nodes,
            starts=self.starts,
            edges=self.edges,
            first_start=self.first_start,
            first_edge=self.first_edge,
            counts=U64(self.limbs * FRONTS * self.nodes * LANES, meter),
            marks=U64(FRONTS * self.nodes // 64),
            limbs=I64(FRONTS),
            costs=I64(FRONTS),
            total=U64(2 * self.limbs + 1),
        )
        for first in starts[::LANES]:
            kernel.start(walks, first, min(first + LANES, starts.stop))
            while kernel.go_on(walks):
                meter.check()
            meter.tick(walks.edges_followed)
            walks.edges_followed = 0
        return sum(limb << LIMB_BITS * at for at, limb in enumerate(walks.total.view))


def count(board: Board, meter: Meter) -> int:
    builder = Builder(min(board.height, board.width), meter)
    layers = _cheaper_ring(board, builder)
    if not (cost := _cost(layers)):
        return 0
    starts = range(layers[0].nodes)
    ring = _packed(layers + builder.reversed(layers), board, meter)
    del layers
    parts = min(MOST_PARTS, 1 + cost // COST_OF_A_PART)
    size = LANES * (1 + len(starts) // (LANES * parts))
    ranges = [starts[first : first + size] for first in starts[::size]]
    return sum(meter.spread("life-torus", ring.closed_walks, ranges))


def _cheaper_ring(board: Board, builder: Builder) -> list[Layer]:
    rows = verdicts(board)
    if board.width > board.height:
        rows = transposed(rows)
    layers = builder.ring(rows)
    if board.width == board.height and layers[0].nodes > WORTH_TURNING and rows != transposed(rows):
        return min(layers, builder.ring(transposed(rows)), key=_cost)
    return layers


def _cost(layers: list[Layer]) -> int:
    return layers[0].nodes * edge_count(layers)


def _packed(stages: list[Layer], board: Board, meter: Meter) -> Ring:
    starts, first_start = _joined([stage.starts for stage in stages], meter)
    edges, first_edge = _joined([stage.edges for stage in stages], meter)
    nodes = 64 * (1 + max(stage.nodes for stage in stages) // 64)
    # No count exceeds the ways to fill the board and the two rows by which a walk may overlap.
    bits = (max(board.height, board.width) + 2) * min(board.height, board.width)
    return Ring(starts, edges, first_start, first_edge, nodes, 1 + bits // LIMB_BITS)


def _joined(pieces: list[Kind], meter: Meter) -> tuple[Kind, I64]:
    """One buffer for all, and where each piece begins in it."""
    *firsts, length = accumulate(map(len, pieces), initial=0)
    whole = type(pieces[0])(length, meter)
    for first, piece in zip(firsts, pieces, strict=True):
        meter.check()
        whole.view[first : first + len(piece)] = piece.view
    return whole, I64.of(firsts)
