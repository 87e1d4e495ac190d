"""A kernel with the derivatives and batches that have been asked of it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from feinsum.expr.program import Program
from feinsum.plan.transforms import (
    Derivative,
    batched,
    forward_derivative,
    named_program,
    reverse_derivative,
    with_scalars_in_memory,
)
from feinsum.plan.transforms.batching import batch_extent
from feinsum.runtime.binding import Binding
from feinsum.runtime.kernel import Kernel

_REMEMBERED_SIZES = 256


class Derived(NamedTuple):
    relatives: "Relatives"
    derivative: Derivative


class BatchedKernel(NamedTuple):
    relatives: "Relatives"
    names: frozenset[str]
    """These arrays have the batch as their first axis."""


class Relatives:
    """This is what a framework's adapter knows of a kernel. The kernel keeps it alive."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.signature = kernel, kernel._signature
        self.program = program = named_program(kernel.expr)
        self.bound: Mapping[str, Any] = kernel._binding.given
        self.bound_sizes = kernel._binding.sizes
        self.scalars = {one.name: one for one in program.scalars}
        self.needed = {*program.arrays, *self.scalars, *(one.name for one in program.accumulators)}
        self.is_tuned = kernel._is_tuned
        self.derivative = cache(self._derivative)
        self.backward = cache(self._backward)
        self.with_scalars_in_memory = cache(self._with_scalars_in_memory)
        # A twin remembers the adapter's plain arrays, and the kernel those that are followed.
        self._twin = lru_cache(_REMEMBERED_SIZES)(lambda sizes: kernel.bind(sizes=dict(sizes)))
        self._batches: dict[object, BatchedKernel] = {}

    @classmethod
    def of(cls, kernel: Kernel) -> "Relatives":
        found: Relatives = kernel._adapted.get(cls) or kernel._adapted.setdefault(cls, cls(kernel))
        return found

    def batch(self, names: tuple[str, ...], length: int | None) -> BatchedKernel:
        if (key := (names, batch_extent(self.program, length))) not in self._batches:
            program, varying = batched(self.program, names, length)
            self._batches[key] = BatchedKernel(self._relative(program), varying)
        return self._batches[key]

    @cached_property
    def unbound(self) -> "Relatives":
        return Relatives.of(self.kernel._with_binding(Binding()))

    def run(self, arguments: Mapping[str, Any], sizes: Mapping[str, int], out: Any) -> Any:
        return self.sized(sizes)(out=out, **arguments)

    def sized(self, sizes: Mapping[str, int]) -> Kernel:
        """Return the kernel with those of the sizes that no array of its own tells."""
        return self._twin(tuple((n, sizes[n]) for n in self.signature.untold if n in sizes))

    def _derivative(
        self, wrt: tuple[str, ...], outputs: tuple[str, ...] | None, is_reverse: bool
    ) -> Derived | None:
        """Leave out the results that are always zero. If all are, there is no derivative."""
        differentiate = reverse_derivative if is_reverse else forward_derivative
        found = differentiate(self.program, wrt, outputs).without_zeros()
        return Derived(self._relative(found.program), found) if found.results else None

    def _backward(self, wrt: tuple[str, ...], outputs: tuple[str, ...]) -> Derived | None:
        """Return a reverse derivative that reads the results, unless the plain one has a record."""
        if not (plain := self.derivative(wrt, outputs, True)):
            return None
        given = plain.derivative.given_originals()
        if plain.relatives.is_tuned or not given.originals:
            return Derived(plain.relatives, replace(plain.derivative, originals={}))
        return Derived(self._relative(given.program), given)

    def _with_scalars_in_memory(self, names: tuple[str, ...]) -> "Relatives":
        return self._relative(with_scalars_in_memory(self.program, names))

    def _relative(self, program: Program) -> "Relatives":
        return Relatives.of(self.kernel.derived(program))
