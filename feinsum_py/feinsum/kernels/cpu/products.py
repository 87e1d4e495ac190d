"""A step that multiplies is written one register tile after another."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np

from feinsum.codegen.builder import KernelBuilder, PrivateArray, Unroll
from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.folding import Fold
from feinsum.codegen.indexing import Expression, ceil_div
from feinsum.codegen.sums import innermost_unrolled, summing
from feinsum.expr import Indices
from feinsum.kernels.cpu.schedule import BoxStep, BoxTerm
from feinsum.kernels.cpu.transposing import (
    Registers,
    load_transposed,
    run_length,
    store_transposed,
)
from feinsum.kernels.cpu.views import ArrayView, Point, Register, RegisterView, is_new, piece_start

_LONGEST_UNROLLED_SUM = 3
"""Longer sums gain little from unrolling, and are slow to compile."""


class ProductWriter:
    """Where the condition `resumes` holds, the result has earlier sums that are to be added."""

    def __init__(
        self,
        builder: KernelBuilder,
        step: BoxStep,
        views: Mapping[BoxTerm, RegisterView],
        fold: Fold,
        resumes: Expression | None = None,
    ) -> None:
        self.builder = builder
        self.box = box = step.box
        self.step = step
        self.views = views
        self.fold = fold
        self.resumes = resumes
        self.vector = box.vector_of(step.result)
        self.kept = tuple(step.block)

    def write(self, prefetch: Callable[[Point], None]) -> None:
        """`prefetch` is given each register tile's number along each index."""
        builder, step, lengths = self.builder, self.step, self.box.lengths
        sums = self._registers("sums", self.kept)
        with self._loops(self.kept, step.tiles, unroll=1) as tile:
            origin = {
                i: builder.let("origin", piece_start(tile[i], step.block[i], lengths[i]), np.int64)
                for i in self.kept
            }
            prefetch(tile)
            if len(step.operands) == 1 and not step.summed:
                self._load_tile(sums, origin)
            else:
                self._sum(sums, origin)
            self._store_tile(sums, origin, tile)

    def _load_tile(self, sums: PrivateArray, origin: Point) -> None:
        (term,) = self.step.operands
        if not self._transpose(load_transposed, term, sums, origin):
            with self._loops(self.kept, self.step.block) as within:
                self._load(term, origin, within, _register(sums, within))

    def _store_tile(self, sums: PrivateArray, origin: Point, tile: Point) -> None:
        term = self.step.result
        if not self._transpose(store_transposed, term, sums, origin):
            with (
                self._loops(self.kept, self.step.block) as within,
                self.builder.when(*self._owns(tile, within)),
            ):
                self.views[term].store(_moved(origin, within), _register(sums, within))

    def _transpose(
        self,
        move: Callable[[ArrayView, Point, Registers, int], None],
        term: BoxTerm,
        sums: PrivateArray,
        origin: Point,
    ) -> bool:
        """Move a tile in runs if it has some, and tell whether it had."""
        view, block = self.views[term], self.step.block
        if not isinstance(view, ArrayView) or (index := view.crossing) is None:
            return False
        if (run := run_length(block[index], self.vector.width)) == 1:
            return False
        with self._loops(self.kept, {**block, index: ceil_div(block[index], run)}) as piece:
            first = piece_start(piece[index], run, block[index])
            point = _moved(origin, {**piece, index: first})
            move(view, point, lambda n: _register(sums, {**piece, index: first + n}), run)
        return True

    def _owns(self, tile: Point, within: Point) -> list[Expression]:
        """Give the conditions under which a register of a tile is stored."""
        view, block, lengths = self.views[self.step.result], self.step.block, self.box.lengths
        if self.resumes is None and (not isinstance(view, ArrayView) or view.owned is None):
            return []
        return [one for i in self.kept for one in is_new(tile[i], within[i], block[i], lengths[i])]

    def _sum(self, sums: PrivateArray, origin: Point) -> None:
        step = self.step
        with self._loops(self.kept, step.block) as within:
            self._clear(_register(sums, within))
        counts = [self.box.tile[index] for index in step.summed]
        unroll: Unroll = "fully" if math.prod(counts) <= _LONGEST_UNROLLED_SUM else 1
        loops = innermost_unrolled(counts, unroll)
        with summing(self.builder, "i", loops, [sums], self.fold.run, self.vector.width) as depth:
            self._accumulate(sums, {**origin, **dict(zip(step.summed, depth, strict=True))})
        if self.resumes is not None:
            earlier = _register(self._registers("earlier", ()), {})
            with self.builder.when(self.resumes), self._loops(self.kept, step.block) as within:
                self._load(step.result, origin, within, earlier)
                self._take_in(_register(sums, within), earlier)

    def _accumulate(self, sums: PrivateArray, origin: Point) -> None:
        """The operand that takes fewer registers is held in them, and the other streams past."""
        block = self.step.block
        *others, streamed = sorted(
            self.step.operands, key=lambda term: math.prod(block[i] for i in self._spanned(term))
        )
        held = {term: self._registers("held", self._spanned(term)) for term in others}
        for term, registers in held.items():
            with self._loops(self._spanned(term), block) as within:
                self._load(term, origin, within, _register(registers, within))
        passing = _register(self._registers("passing", ()), {})
        with self._loops(self._spanned(streamed), block) as outer:
            self._load(streamed, origin, outer, passing)
            with self._loops([index for index in self.kept if index not in outer], block) as inner:
                within = {**outer, **inner}
                total = _register(sums, {index: within[index] for index in self.kept})
                factors = [
                    _register(registers, {index: within[index] for index in self._spanned(term)})
                    for term, registers in held.items()
                ]
                self._take_in(total, passing, *factors)

    def _clear(self, total: Register) -> None:
        if self.fold.semiring.is_ordinary:
            self._call("clear", total)
            return
        with self.builder.loop("lane", self.vector.width) as lane:
            self.builder.assign(total(lane), self.fold.identity)

    def _take_in(self, total: Register, *factors: Register) -> None:
        semiring, (term, *others) = self.fold.semiring, factors
        if semiring.is_ordinary:
            self._call("multiply_add" if others else "add", total, *factors)
            return
        for other in others:
            term, previous = _register(self._registers("term", ()), {}), term
            self._call("plus" if semiring.combination == "add" else "times", term, previous, other)
        ordered = working_dtype(self.fold.result)
        if ordered.itemsize == self.vector.dtype.itemsize:
            self._call(f"{'signed_' * (ordered.kind == 'i')}{semiring.reduction}", total, term)
            return
        with self.builder.loop("lane", self.vector.width) as lane:  # narrow integers wrap first
            self.builder.assign(total(lane), self.fold.step(total(lane), term(lane)))

    def _spanned(self, term: BoxTerm) -> Indices:
        return tuple(index for index in self.kept if index in term.indices)

    def _load(self, term: BoxTerm, origin: Point, within: Point, register: Register) -> None:
        view, point = self.views[term], _moved(origin, within)
        if self.box.lane_index in term.indices:
            view.load(point, register)
        else:
            entry = self.builder.private_array("entry", (), self.vector.dtype)[()]
            self.builder.assign(entry, view.entry(point))
            self.builder.call(self.vector.intrinsic("broadcast"), [register(0)], entry)

    def _call(self, operation: str, target: Register, *operands: Register) -> None:
        firsts = (operand(0) for operand in operands)
        self.builder.call(self.vector.intrinsic(operation), [target(0)], *firsts)

    def _registers(self, name: str, indices: Indices) -> PrivateArray:
        shape = [*(self.step.block[index] for index in indices), self.vector.width]
        return self.builder.private_array(name, shape, self.vector.dtype)

    @contextmanager
    def _loops(
        self, indices: Sequence[str], counts: Mapping[str, int], unroll: Unroll = "fully"
    ) -> Iterator[Point]:
        with self.builder.loops("i", [counts[index] for index in indices], unroll) as counters:
            yield dict(zip(indices, counters, strict=True))


def _register(registers: PrivateArray, within: Point) -> Register:
    return lambda lane: registers[[*within.values(), lane]]


def _moved(origin: Point, within: Point) -> Point:
    return {index: start + within.get(index, 0) for index, start in origin.items()}
