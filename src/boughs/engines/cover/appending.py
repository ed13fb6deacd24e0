"""Append some of eight masks to a list, as quickly as the CPU allows. This is part of a kernel."""

from collections.abc import Callable
from types import NoneType
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from boughs.engines.cover.layout import LANES
from boughs.native import vectors as v
from boughs.native.buffers import U64
from boughs.native.language import inline
from boughs.native.primitives import INDEX, WORD, Emitter, Operand, primitive
from boughs.native.target import has_feature

HALF = LANES // 2
HALF_WORDS = ir.VectorType(INDEX, 2 * HALF)


@primitive(v.Vector)
def _compressed(emit: Emitter, masks: Operand, kept: Operand) -> Any:
    name = "llvm.x86.avx512.mask.compress.v8i64"
    return emit.call(name, masks.type.ir, masks.value, masks.value, kept.value)


@inline
def _append_avx512(plane: U64, end: int, masks: v.Vector, kept: v.Vector) -> None:
    v.store(plane, end, _compressed(masks, kept))


def _sources(kept: int) -> Any:
    """The 32-bit words that bring the kept ones of four lanes to the front."""
    lanes = sorted(range(HALF), key=lambda lane: not kept >> lane & 1)
    return HALF_WORDS([2 * lane + word for lane in lanes for word in (0, 1)])


@primitive(NoneType)
def _append_avx2(
    emit: Emitter, plane: Operand, end: Operand, masks: Operand, kept: Operand
) -> None:
    """A register holds half of the lanes. Each half is permuted as a table of all 16 cases says."""
    cases = ir.Constant.literal_array([_sources(case) for case in range(1 << HALF)])
    table = cgutils.global_constant(emit.ir, "sources", cases)
    chosen, at = emit.ir.zext(emit.ir.bitcast(kept.value, ir.IntType(LANES)), WORD), emit.word(end)
    for first in (0, HALF):
        case = emit.ir.and_(emit.ir.lshr(chosen, WORD(first)), WORD((1 << HALF) - 1))
        sources = emit.ir.load(emit.ir.gep(table, [WORD(0), case]))
        half = emit.shuffle(masks.value, masks.value, [*range(first, first + HALF)])
        words = emit.ir.bitcast(half, HALF_WORDS)
        moved = emit.call("llvm.x86.avx2.permd", HALF_WORDS, words, sources)
        emit.store(emit.address(plane, Operand(types.int64, at), HALF), moved, plane.type.name)
        at = emit.ir.add(at, emit.ir.ctpop(case))


@inline
def _append_anywhere(plane: U64, end: int, masks: v.Vector, kept: v.Vector) -> None:
    chosen = v.bits(kept)
    for lane in range(LANES):
        plane[end] = v.lane(masks, lane)
        end += chosen >> lane & 1


append: Callable[[U64, int, v.Vector, v.Vector], None] = _append_anywhere
"""Write the kept lanes from `end` on. Up to a whole vector is overwritten."""
if has_feature("avx512f"):
    append = _append_avx512
elif has_feature("avx2"):
    append = _append_avx2
