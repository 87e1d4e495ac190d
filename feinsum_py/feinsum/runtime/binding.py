"""The arrays, scalars and sizes that a kernel has been given once and for all."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from feinsum.backends import Backend, Buffer, LoadedRecipe
from feinsum.expr import Array, Sizes
from feinsum.expr.program import Program
from feinsum.expr.program.index_uses import IndexUse, index_uses
from feinsum.runtime.arrays import (
    DESCRIBERS,
    ArrayKind,
    Layout,
    check_unfollowed,
    is_foreign,
    open_kind,
)
from feinsum.runtime.arrays.dlpack import Borrowed
from feinsum.runtime.signature import Measured, Signature, check_array, check_rank, fix_sizes


@dataclass(frozen=True)
class BoundArray:
    """A bound array is kept as a buffer of the device, so that it suits calls of any library."""

    name: str
    kind: ArrayKind
    layout: Layout
    buffer: Buffer
    address: int
    """This is where `source` starts, which no `out` may overlap."""
    source: Any

    @classmethod
    def of(cls, array: Array, value: Any, backend: Backend, sizes: dict[str, Measured]) -> Self:
        """Check `value`, and add the sizes that it has to `sizes`."""
        check_unfollowed(array.name, value)
        if is_foreign(type(value)):
            (value,) = Borrowed([value], has_out=False).arrays
        description = DESCRIBERS[type(value)](value)
        kind = open_kind([array.name], [description], backend)
        layout = kind.layout(description)
        check_rank(array, kind)
        check_array(array, layout, sizes)
        if not (layout.is_plain and layout.is_contiguous()):
            value, layout = kind.copy(value, layout.dtype), Layout.dense(layout.shape, layout.dtype)
        (address,) = kind.addresses([value])
        return cls(array.name, kind, layout, kind.buffer(value, layout.nbytes), address, value)

    def read(self) -> NDArray[Any]:
        host = np.empty(self.layout.shape, self.layout.dtype)
        if host.size:
            self.kind.backend.read(self.buffer, host.reshape(-1).view(np.uint8))
        return host


@dataclass(frozen=True)
class Binding:
    given: Mapping[str, Any] = field(default_factory=dict)
    """These are the arrays and the scalars as the caller gave them."""
    arrays: Mapping[str, BoundArray] = field(default_factory=dict)
    scalars: Mapping[str, bytes] = field(default_factory=dict)
    measured: Mapping[str, Measured] = field(default_factory=dict)
    ceilings: Mapping[IndexUse, int] = field(default_factory=dict)
    """No index of a bound index array is above its ceiling."""
    inverses: dict[Hashable, Any] = field(default_factory=dict)
    """A deterministic kernel keeps here what it makes of the bound index arrays."""
    _twins: dict[LoadedRecipe, LoadedRecipe] = field(default_factory=dict)

    @property
    def sizes(self) -> dict[str, int]:
        return {name: size for name, (size, _) in self.measured.items()}

    def extended(
        self, signature: Signature, arguments: Mapping[str, Any], sizes: Sizes, backend: Backend
    ) -> "Binding":
        """Check and add more, whose names are the expression's own."""
        arrays, scalars, measured = dict(self.arrays), dict(self.scalars), dict(self.measured)
        fix_sizes(sizes, measured)
        for name, value in arguments.items():
            if name in signature.scalars:
                scalars[name] = signature.pack(name, value)
            elif array := signature.bindable.get(name):
                arrays[name] = BoundArray.of(array, value, backend, measured)
        ceilings = dict(self.ceilings)
        for name in arguments:
            if uses := [use for use in signature.index_uses if use.name == name]:
                values = arrays[name].read()
                ceilings |= {use: use.ceiling(values) for use in uses}
        given = {**self.given, **arguments}
        binding = Binding(given, arrays, scalars, measured, ceilings, dict(self.inverses))
        binding.check_indices(signature.index_uses, binding.sizes)
        return binding

    def part_for(self, program: Program) -> "Binding":
        """Return what suits a derivative or a batch, with no array checked or copied again."""
        inputs = (*program.arrays.values(), *program.scalars, *program.accumulators)
        ranks = {one.name: len(one.shape) for one in inputs if one.name in program.declared}
        arrays = {n: one for n, one in self.arrays.items() if ranks.get(n) == len(one.layout.shape)}
        scalars = {name: one for name, one in self.scalars.items() if name in ranks}
        given = {name: self.given[name] for name in (*arrays, *scalars)}
        measured = {n: one for n, one in self.measured.items() if n in program.size_parameters}
        known = {use.position: ceiling for use, ceiling in self.ceilings.items()}
        uses = (use for use in index_uses(program) if use.position in known)
        return Binding(given, arrays, scalars, measured, {use: known[use.position] for use in uses})

    def check_indices(self, uses: Sequence[IndexUse], sizes: Sizes) -> list[IndexUse]:
        """Check the uses that bound arrays and `sizes` settle, and return the others."""
        unsettled = []
        for use in uses:
            length = use.length(sizes)
            if length is not None and self.ceilings.get(use, length) < length:
                continue
            if length is not None and use.needs <= self.arrays.keys():
                use.check({name: self.arrays[name].read() for name in use.needs}, sizes)
            else:
                unsettled.append(use)
        return unsettled

    def private(self, loaded: LoadedRecipe, inputs: Sequence[Array]) -> LoadedRecipe:
        """Return a twin of the recipe whose constant memory keeps those inputs that are bound."""
        fixed = [k for k, array in enumerate(inputs) if array.name in self.arrays]
        if fixed and loaded not in self._twins:
            self._twins[loaded] = loaded.with_fixed(fixed)
        return self._twins.get(loaded, loaded)

    def portable(self) -> dict[str, Any]:
        """Return what was given, with NumPy's arrays for pyopencl's, which do not pickle."""
        arrays = self.arrays.items()
        return {**self.given, **{k: a.read() for k, a in arrays if a.kind.library == "pyopencl"}}
