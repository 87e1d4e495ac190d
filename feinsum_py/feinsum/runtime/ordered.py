"""Joining a program's phases into one recipe that adds up its accumulators in a fixed order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from feinsum.backends import Backend, Buffer, LoadedRecipe
from feinsum.canonical import canonical_form, own_form
from feinsum.device import Device
from feinsum.errors import ArgumentError
from feinsum.expr import Array, Extent, Sizes
from feinsum.expr.program import Computation, Program
from feinsum.expr.program.formulas import Constant
from feinsum.expr.program.normal import normal_form
from feinsum.kernels.segments import SegmentSums, generate_segment_sums
from feinsum.plan.phases import Addition, phases_of
from feinsum.recipe import Allowances, Argument, Code, Count
from feinsum.runtime.cached import GENERATING
from feinsum.runtime.choice import Choice, Chooser
from feinsum.runtime.inverse import Inverse, Segments
from feinsum.runtime.lookup import runnable_records
from feinsum.runtime.waiting import build_step
from feinsum.spaces.compose import Composition
from feinsum.store import StoredRecords

_READ, _WRITTEN = "#read", "#written"
"""These sizes of a kernel count partial sums. No user's size can have such a name."""
_USUAL_INVERSE = Inverse(np.dtype(np.int32), Segments(None, None, 0))


@dataclass(frozen=True)
class Joined:
    code: Code
    sizes: Sizes
    """The program's sizes are followed by the numbers of partial sums."""
    buffers: list[Buffer]
    """The inverses follow the program's inputs."""
    written: set[Array]
    """These accumulators need no zeroing, as a kernel sets all of their entries."""


class OrderedProgram:
    """Each local program is looked up under its own key, and segment sums run after it."""

    def __init__(
        self,
        program: Program,
        backend: Backend,
        allowed: Allowances,
        stored: StoredRecords | None,
    ) -> None:
        self.form = own_form(normal_form(program))
        """The recipe's arguments are in the order of this form."""
        self._program, self._phases = self.form.expr, phases_of(program)
        self._device, self._allowed = backend.device, allowed
        self._loader = Chooser(self.form, backend, (), allowed, None)
        self._choosers: dict[Program, Chooser] = {}
        for local in (phase.local for phase in self._phases if phase.local):
            part = canonical_form(local)
            records = runnable_records(part, backend.device, stored.database) if stored else ()
            self._choosers[local] = Chooser(part, backend, records, allowed, stored, is_steady=True)

    @property
    def additions(self) -> list[Addition]:
        return [addition for phase in self._phases for addition in phase.additions]

    def choices(self, sizes: Sizes) -> list[Choice]:
        return [chooser.choose(sizes) for chooser in self._choosers.values()]

    def load(self, joined: Joined) -> LoadedRecipe:
        if objection := self._allowed.objection(joined.code.recipe, joined.sizes):
            raise ArgumentError(f"a deterministic kernel stores its contributions, so {objection}")
        return self._loader.load(joined.code)

    def join(
        self, sizes: Sizes, inverses: Mapping[Addition, Inverse], kept: Collection[Array] = ()
    ) -> Joined:
        """Join code for a call in which the accumulators that are not `kept` start from zero.

        An addition without an inverse is taken to have the usual kind, as when building ahead.
        """
        joiner = _Joiner(self._program, self._device, sizes, kept)
        for phase in self._phases:
            if phase.local:
                joiner.add_local(phase.local, self._choosers[phase.local].choose(sizes))
            for addition in phase.additions:
                joiner.add_addition(addition, inverses.get(addition, _USUAL_INVERSE))
        return Joined(joiner.whole.finish(), joiner.sizes, joiner.buffers, joiner.written)


class _Joiner:
    def __init__(
        self, program: Computation, device: Device, sizes: Sizes, kept: Collection[Array]
    ) -> None:
        self._program, self._device = program, device
        self.whole = Composition(program)
        self.sizes = {name: sizes[name] for name in program.size_parameters}
        self.buffers: list[Buffer] = []
        self.written: set[Array] = set()
        self._begun = set(kept)
        self._places = self.whole.places | {
            one.name: self.whole.place(one) for one in program.results
        }

    def add_local(self, local: Program, choice: Choice) -> None:
        for result in local.results:
            if result.name not in self._places:
                self._places[result.name] = self.whole.place(result)
        results = [self._places[result.name] for result in local.results]
        self.whole.add_canonical(
            choice.resolution.code, canonical_form(local), self._places, results
        )

    def add_addition(self, addition: Addition, inverse: Inverse) -> None:
        accumulator, positions = addition.into.array, enumerate(addition.into.positions)
        replaces = addition.reaches_all and accumulator not in self._begun
        self._begun.add(accumulator)
        self.written |= {accumulator} if replaces else set()
        shape, subscripts = addition.source.array.shape, addition.source.subscripts
        strides: dict[object, Count] = {index: shape[k + 1 :] for k, index in enumerate(subscripts)}
        sums = SegmentSums(
            accumulator.shape,
            addition.picked,
            tuple((k, int(one.value.real)) for k, one in positions if isinstance(one, Constant)),
            tuple((k, strides.get(index, (0,))) for k, index in addition.components.items()),
            accumulator.dtype,
            inverse.dtype,
            adds=not replaces,
        )
        source, target = self._places[addition.source.array.name], self._places[accumulator.name]
        self._add_sums(sums, source, inverse.short, target)
        if inverse.tree:
            self._add_tree(replace(sums, adds=True), source, inverse.tree, target)

    def _add_tree(
        self, sums: SegmentSums, source: Argument, levels: Sequence[Segments], target: Argument
    ) -> None:
        axes, first = dict(sums.components), sums.rows[0]

        def shape_with(chunks: str) -> tuple[Extent, ...]:
            lengths = enumerate(sums.shape)
            return tuple(chunks if k == first else n if k in axes else 1 for k, n in lengths)

        ones = tuple((k, 0) for k in range(len(sums.shape)) if k != first and k not in axes)
        partial = replace(
            sums, shape=shape_with(_WRITTEN), rows=(first,), constants=ones, adds=False
        )
        onward = tuple((axis, shape_with(_READ)[axis + 1 :]) for axis in axes)
        counts: dict[str, str] = {}
        for level in levels[:-1]:
            name = f"#{len(self.sizes)}"
            self.sizes[name] = level.rows
            self.whole.size_parameters.append(name)
            scratch = self.whole.scratch_of(shape_with(name), sums.dtype)
            self._add_sums(partial, source, level, scratch, counts | {_WRITTEN: name})
            partial, source, counts = replace(partial, components=onward), scratch, {_READ: name}
        self._add_sums(replace(sums, components=onward), source, levels[-1], target, counts)

    def _add_sums(
        self,
        sums: SegmentSums,
        source: Argument,
        segments: Segments,
        target: Argument,
        counts: Mapping[str, str] | None = None,
    ) -> None:
        first = len(self._program.arrays) + len(self.buffers)
        self.buffers += segments.starts, segments.order
        sizes = {**{name: name for name in self._program.size_parameters}, **(counts or {})}
        inputs = [source, Argument("input", first), Argument("input", first + 1)]
        code = _generate(sums, self._device, tuple(sizes), self._program)
        self.whole.add(code, inputs, [target], sizes)


@lru_cache(256)
def _generate(
    sums: SegmentSums, device: Device, size_parameters: tuple[str, ...], program: Computation
) -> Code:
    with build_step("generated", program), GENERATING:
        return generate_segment_sums(sums, device, size_parameters)
