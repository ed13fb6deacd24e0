"""Count the closed walks from some start nodes, one start in each lane.

Walks fan out from the start in both directions, and the front with fewer edges ahead of it takes
the next step, until the two stand in the same layer. Counts have as many limbs as they need.
"""

from boughs.native import language as k
from boughs.native import vectors as v
from boughs.native.buffers import U64
from boughs.puzzles.life.torus.layout import FRONTS, LANES, LIMB_BITS, LOW_HALF, Walks

Counts = v.Shape(U64, LANES)
SLICE = 1 << 20


@k.inline
def counts_of(walks: Walks, front: int, limb: int) -> U64:
    return walks.counts + (limb * FRONTS + front) * walks.nodes * LANES


@k.inline
def marks_of(walks: Walks, front: int) -> U64:
    return walks.marks + front * (walks.nodes >> 6)


@k.inline
def take(counts: U64, node: int) -> v.Vector:
    """A node's counts, leaving zeros."""
    taken = v.load(Counts, counts, node * LANES)
    v.store(counts, node * LANES, v.splat(Counts, 0))
    return taken


@k.inline
def any_set(counts: v.Vector) -> bool:
    return v.bits(counts != 0) != 0


@k.inline
def carry(walks: Walks, front: int, node: int) -> None:
    """Cut a node's counts down to limbs. Mostly there is one limb, and nothing to carry."""
    limb = 0
    while limb < walks.limbs[front]:
        counts = counts_of(walks, front, limb)
        value = v.load(Counts, counts, node * LANES)
        limb += 1
        if any_set(value >> LIMB_BITS):
            v.store(counts, node * LANES, value & LOW_HALF)
            higher = counts_of(walks, front, limb)
            raised = v.load(Counts, higher, node * LANES) + (value >> LIMB_BITS)
            v.store(higher, node * LANES, raised)
            walks.limbs[front] = max(walks.limbs[front], limb + 1)


@k.routine
def settle(walks: Walks, front: int, stage: int) -> None:
    """Carry a new front, and count the edges that it would follow in a stage, if there is one."""
    marks, starts = marks_of(walks, front), walks.starts + walks.first_start[max(stage, 0)]
    cost = 0
    for word in range(walks.nodes >> 6):
        marked = marks[word]
        while marked:
            node = word * 64 + k.lowest_bit(marked)
            marked &= marked - 1
            carry(walks, front, node)
            if stage >= 0:
                cost += starts[node + 1] - starts[node]
    walks.costs[front] = cost


@k.inline
def push(walks: Walks, front: int, stage: int, node: int) -> None:
    """Move a node's counts along its edges, into the spare front."""
    starts, edges = walks.starts + walks.first_start[stage], walks.edges + walks.first_edge[stage]
    first, end = starts[node], starts[node + 1]
    marks = marks_of(walks, walks.spare)
    for limb in range(walks.limbs[front]):
        value = take(counts_of(walks, front, limb), node) & LOW_HALF
        if not any_set(value):
            continue
        counts = counts_of(walks, walks.spare, limb)
        for at in range(first, end):
            edge = edges[at]
            target, weight = edge & LOW_HALF, v.splat(Counts, edge) >> 32
            marks[target >> 6] |= 1 << (target & 63)
            arrived = v.load(Counts, counts, target * LANES) + value * weight
            v.store(counts, target * LANES, arrived)
        walks.edges_followed += end - first


@k.inline
def spread(walks: Walks, front: int, stage: int, pause_at: int) -> bool:
    """Go on pushing a front. Is it all gone?"""
    marks = marks_of(walks, front)
    while walks.cursor < walks.nodes >> 6:
        if walks.edges_followed >= pause_at:
            return False
        marked, marks[walks.cursor] = marks[walks.cursor], 0
        while marked:
            push(walks, front, stage, walks.cursor * 64 + k.lowest_bit(marked))
            marked &= marked - 1
        walks.cursor += 1
    walks.cursor = 0
    return True


@k.inline
def multiply(walks: Walks, node: int) -> None:
    """Add the walks that meet at a node to the total."""
    for i in range(walks.limbs[walks.ahead]):
        ours = v.load(Counts, counts_of(walks, walks.ahead, i), node * LANES) & LOW_HALF
        for j in range(walks.limbs[walks.behind]):
            theirs = v.load(Counts, counts_of(walks, walks.behind, j), node * LANES) & LOW_HALF
            walks.total[i + j] += v.total(ours * theirs & LOW_HALF)
            walks.total[i + j + 1] += v.total(ours * theirs >> LIMB_BITS)
    for limb in range(walks.limbs[walks.ahead] + walks.limbs[walks.behind]):
        walks.total[limb + 1] += walks.total[limb] >> LIMB_BITS
        walks.total[limb] &= LOW_HALF


@k.inline
def clear(walks: Walks, front: int, word: int) -> None:
    marks = marks_of(walks, front)
    while marks[word]:
        for limb in range(walks.limbs[front]):
            take(counts_of(walks, front, limb), word * 64 + k.lowest_bit(marks[word]))
        marks[word] &= marks[word] - 1


@k.inline
def meet(walks: Walks) -> None:
    for word in range(walks.nodes >> 6):
        shared = marks_of(walks, walks.ahead)[word] & marks_of(walks, walks.behind)[word]
        while shared:
            multiply(walks, word * 64 + k.lowest_bit(shared))
            shared &= shared - 1
        clear(walks, walks.ahead, word)
        clear(walks, walks.behind, word)


@k.entry
def start(walks: Walks, first: int, end: int) -> int:
    for front in (walks.ahead, walks.behind):
        walks.limbs[front] = 1
        for node in range(first, end):
            counts_of(walks, front, 0)[node * LANES + node - first] = 1
            marks_of(walks, front)[node >> 6] |= 1 << (node & 63)
    walks.forward_steps = walks.backward_steps = 0
    settle(walks, walks.ahead, 0)
    settle(walks, walks.behind, walks.layers)
    return 0


@k.entry
def go_on(walks: Walks) -> int:
    """Gives 1 if there is more to do, and 0 once the walks are added to the total."""
    pause_at = walks.edges_followed + SLICE
    for steps_left in range(walks.layers - walks.forward_steps - walks.backward_steps, 0, -1):
        forwards = walks.costs[walks.ahead] <= walks.costs[walks.behind]
        front = walks.ahead if forwards else walks.behind
        stage = walks.forward_steps if forwards else walks.layers + walks.backward_steps
        if not spread(walks, front, stage, pause_at):
            return 1
        arrived, walks.spare = walks.spare, front
        walks.limbs[arrived] = walks.limbs[front]
        if forwards:
            walks.ahead = arrived
            walks.forward_steps += 1
        else:
            walks.behind = arrived
            walks.backward_steps += 1
        settle(walks, arrived, stage + 1 if steps_left > 1 else -1)
    meet(walks)
    return 0
