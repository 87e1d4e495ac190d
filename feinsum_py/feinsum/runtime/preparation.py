"""Working out a kernel's call from the descriptions of its arrays, once for all like them."""

import threading
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from feinsum.backends import Backend, Buffer, FaultFlags, LoadedRecipe, Start
from feinsum.canonical import CanonicalForm
from feinsum.errors import IndexRangeError
from feinsum.expr import Array, Sizes, resolve_shape
from feinsum.expr.program.index_uses import IndexUse, index_arrays, late_error
from feinsum.plan.phases import Addition
from feinsum.runtime.arrays import ArrayKind, Description, Layout, open_kind
from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.arrays.numpy import NumPyArrays
from feinsum.runtime.binding import Binding
from feinsum.runtime.call import Call, Held
from feinsum.runtime.choice import Chooser
from feinsum.runtime.inverse import Inverse, inverse_key, invert
from feinsum.runtime.signature import Passed, Signature, check_rank
from feinsum.runtime.waiting import waiting_for

if TYPE_CHECKING:
    from feinsum.runtime.ordered import OrderedProgram

_REMEMBERED_INVERSES = 64


class _Ready(NamedTuple):
    loaded: LoadedRecipe
    sizes: Sizes
    inverses: Sequence[Buffer] = ()
    written: Collection[Array] = ()
    """These accumulators need no zeroing."""


class CallMaker:
    """A call maker prepares the calls of one kernel, and keeps the fault flags that they share."""

    def __init__(
        self,
        form: CanonicalForm,
        backend: Backend,
        chooser: "Chooser | OrderedProgram",
        signature: Signature,
        binding: Binding,
    ) -> None:
        self._form, self._backend, self._chooser = form, backend, chooser
        self._signature, self._binding = signature, binding
        self.faults: FaultFlags | None = None
        """There are none until a call has index arrays that only the device can check."""
        self._lock = threading.Lock()
        additions = [] if isinstance(chooser, Chooser) else chooser.additions
        self._needs = {one: index_arrays(one.into) for one in additions}
        self.to_invert = {name for names in self._needs.values() for name in names} - {
            *binding.arrays
        }
        """These index arrays must be bound before a deterministic kernel can run."""

    def build(self, sizes: Sizes, are_exact: bool) -> None:
        """Load the code for the likeliest call, without the index arrays if sizes are guessed."""
        if are_exact:
            self._binding.check_indices(self._signature.index_uses, sizes)
        self._load(sizes, self._kept(()), self.inverses(sizes) if are_exact else {})

    def _load(
        self, sizes: Sizes, kept: Collection[Array], inverses: Mapping[Addition, Inverse]
    ) -> _Ready:
        """Load the code for a call in which the accumulators that are `kept` have first values."""
        chooser, private = (
            self._chooser,
            partial(self._binding.private, inputs=self._signature.inputs),
        )
        with waiting_for(self._signature.expr):
            if isinstance(chooser, Chooser):
                loaded = chooser.choose(sizes).loaded
                return _Ready(private(loaded), self._form.canonical_sizes(sizes))
            joined = chooser.join(sizes, inverses, kept)
            loaded = chooser.load(joined)
        return _Ready(private(loaded), joined.sizes, joined.buffers, joined.written)

    def inverses(self, sizes: Sizes) -> dict[Addition, Inverse]:
        """Invert, once, the index arrays of each addition that the binding and `sizes` settle."""
        known, arrays, found = self._binding.inverses, self._binding.arrays, {}
        for addition, names in self._needs.items():
            if names <= arrays.keys() and (key := inverse_key(addition, sizes)):
                if (inverse := known.get(key)) is None:
                    if len(known) >= _REMEMBERED_INVERSES:
                        known.clear()
                    needed = {name: arrays[name] for name in names}
                    inverse = known[key] = invert(addition, needed, sizes, self._backend)
                found[addition] = inverse
        return found

    def check(self, passed: Passed, descriptions: Sequence[Description]) -> tuple[ArrayKind, Sizes]:
        """Check the arrays of a call, and return their kind and the sizes."""
        signature = self._signature
        kind = self._open_kind(signature.open_inputs(passed) + signature.returned, descriptions)
        layouts = list(map(kind.layout, descriptions))
        return kind, signature.sizes(passed, layouts, self._binding.measured)

    def prepare(self, passed: Passed, descriptions: Sequence[Description]) -> Call:
        signature, binding = self._signature, self._binding
        kind, sizes = self.check(passed, descriptions)
        given, layouts = signature.open_inputs(passed), list(map(kind.layout, descriptions))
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
        kept = self._kept(passed)
        loaded, at, inverses, written = self._load(sizes, kept, self.inverses(sizes))
        # The expression's inputs are followed by any inverses, and by the first values.
        count = len(signature.inputs)
        places = {array.name: place for place, array in enumerate(signature.inputs)}
        places |= {array.name: place for place, array in enumerate(kept, count + len(inverses))}
        held = {place: Held(buffer) for place, buffer in enumerate(inverses, count)}
        for name, one in binding.arrays.items():
            held[places[name]] = Held(one.buffer, name, one.address, one.layout.nbytes)
        starts = [
            Start(number, outputs[number].nbytes, places.get(array.name))
            for number, array in enumerate(signature.outputs)
            if array in signature.accumulators and array not in written
        ]
        check = faults = None
        if unsettled and isinstance(kind, HostArrays):
            check = partial(self._check_on_host, kind, given, unsettled, sizes)
        elif unsettled:
            faults = self._open_faults()
        own = [k for k, array in enumerate(signature.outputs) if array not in signature.returned]
        rest = kind, loaded, at, inputs, outputs, copies
        return Call(*rest, held=held, starts=starts, own=own, faults=faults, check=check)

    def take_fault(self) -> IndexRangeError | None:
        """Lower the fault flags, and return the error for those that were raised."""
        raised = self.faults.take() if self.faults else []
        names = [self._signature.inputs[position].name for position in raised]
        return late_error(names, self._signature.index_uses) if names else None

    def _kept(self, passed: Passed) -> list[Array]:
        names = *passed, *self._binding.arrays
        return [array for array in self._signature.accumulators if array.name in names]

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
