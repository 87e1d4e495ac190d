"""Working out a kernel's call from the descriptions of its arrays, once for all like them."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

from feinsum.backends import Backend, FaultFlags, LoadedRecipe, Start
from feinsum.canonical import CanonicalForm
from feinsum.errors import IndexRangeError
from feinsum.expr import Array, Sizes, resolve_shape
from feinsum.runtime.arrays import ArrayKind, Description, Layout, open_kind
from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.arrays.numpy import NumPyArrays
from feinsum.runtime.binding import Binding
from feinsum.runtime.call import Call, Held
from feinsum.runtime.choice import Chooser
from feinsum.runtime.indices import IndexUse, late_error
from feinsum.runtime.signature import Passed, Signature, check_rank


class CallMaker:
    """A call maker prepares the calls of one kernel, and keeps the fault flags that they share."""

    def __init__(
        self,
        form: CanonicalForm,
        backend: Backend,
        chooser: Chooser,
        signature: Signature,
        binding: Binding,
    ) -> None:
        self._form, self._backend, self._chooser = form, backend, chooser
        self._signature, self._binding = signature, binding
        self.faults: FaultFlags | None = None
        """There are none until a call has index arrays that only the device can check."""
        self._lock = threading.Lock()

    def load(self, sizes: Sizes) -> LoadedRecipe:
        return self._binding.private(self._chooser.choose(sizes).loaded, self._signature.inputs)

    def prepare(self, passed: Passed, descriptions: Sequence[Description]) -> Call:
        signature, binding = self._signature, self._binding
        given = signature.open_inputs(passed)
        kind = self._open_kind(given + signature.outputs, descriptions)
        layouts = list(map(kind.layout, descriptions))
        sizes = signature.sizes(passed, layouts, binding.measured)
        unsettled = binding.check_indices(signature.index_uses, sizes)
        inputs, outputs = (
            [Layout.dense(resolve_shape(array.shape, sizes), array.dtype) for array in declared]
            for declared in (given, signature.outputs)
        )
        copies = {
            position: partial(kind.copy, dtype=layout.dtype)
            for position, layout in enumerate(layouts[: len(inputs)])
            if not (layout.is_plain and layout.is_contiguous())
        }
        # The accumulators' first values follow the recipe's own inputs.
        bound = binding.arrays
        firsts = [one.name for one in signature.accumulators if one.name in (*passed, *bound)]
        names = [array.name for array in signature.inputs] + firsts
        places = {name: place for place, name in enumerate(names)}
        held = {
            places[name]: Held(one.buffer, name, one.address, one.layout.nbytes)
            for name, one in bound.items()
        }
        starts = [
            Start(number, outputs[number].nbytes, places.get(array.name))
            for number, array in enumerate(signature.outputs)
            if array in signature.accumulators
        ]
        check = faults = None
        if unsettled and isinstance(kind, HostArrays):
            check = partial(self._check_on_host, kind, given, unsettled, sizes)
        elif unsettled:
            faults = self._open_faults()
        at, rest = self._form.canonical_sizes(sizes), (inputs, outputs, copies)
        loaded = self.load(sizes)
        return Call(kind, loaded, at, *rest, held=held, starts=starts, faults=faults, check=check)

    def take_fault(self) -> IndexRangeError | None:
        """Lower the fault flags, and return the error for those that were raised."""
        raised = self.faults.take() if self.faults else []
        names = [self._signature.inputs[position].name for position in raised]
        return late_error(names, self._signature.index_uses) if names else None

    def _open_kind(self, arrays: Sequence[Array], descriptions: Sequence[Description]) -> ArrayKind:
        """Without any array, a call gives results of the first bound array's kind."""
        if descriptions:
            kind = open_kind([array.name for array in arrays], descriptions, self._backend)
        else:
            kinds = (one.kind for one in self._binding.arrays.values())
            kind = next(kinds, NumPyArrays(self._backend))
        for array in arrays:
            check_rank(array, kind)
        return kind

    def _open_faults(self) -> FaultFlags:
        names = {use.name for use in self._signature.index_uses}
        inputs = [k for k, array in enumerate(self._signature.inputs) if array.name in names]
        with self._lock:
            self.faults = self.faults or self._backend.fault_flags(inputs)
            return self.faults

    def _check_on_host(
        self,
        kind: HostArrays,
        given: Sequence[Array],
        uses: Sequence[IndexUse],
        sizes: Sizes,
        arrays: Sequence[Any],
    ) -> None:
        needed = {name for use in uses for name in use.needs}
        values = {k: one.read() for k, one in self._binding.arrays.items() if k in needed}
        for declared, array in zip(given, arrays, strict=False):
            if declared.name in needed:
                values[declared.name] = kind.to_numpy(array)
        for use in uses:
            use.check(values, sizes)
