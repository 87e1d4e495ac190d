"""The callable that computes an einsum on the caller's arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from feinsum.backends import DeviceLike, LoadedRecipe, open_backend
from feinsum.canonical import canonical_form
from feinsum.errors import ArgumentTypeError
from feinsum.expr import BatchedEinsum, Sizes, check_sizes, resolve_shape
from feinsum.plan import complete_sizes
from feinsum.recipe import Allowances
from feinsum.runtime.arrays import ArrayKind, kind_of_all, not_an_array
from feinsum.runtime.choice import Chooser
from feinsum.runtime.lookup import runnable_records
from feinsum.runtime.signature import Description, Signature
from feinsum.store import DatabaseLike, Record, StoredCode

_REMEMBERED_CALLS = 256


def compile(
    expr: BatchedEinsum,
    device: DeviceLike = None,
    database: DatabaseLike = None,
    *,
    library: bool = True,
    tf32: bool = False,
    scratch_bytes: int | None = None,
) -> "Kernel":
    """The best kernel known for `expr` on `device`. A miss gives the untuned default.

    It may call the vendor's GEMM if `library`, round float32 operands to TF32 if `tf32`, and use
    at most `scratch_bytes` of scratch memory.
    """
    allowed = Allowances(library, tf32, scratch_bytes)
    form, present = canonical_form(expr), open_backend(device).device
    records = runnable_records(form, present, database)
    return Kernel(expr, device, records, allowed, StoredCode.of(present, database))


@dataclass(frozen=True, slots=True)
class _Call:
    """All that calls with the same types, shapes and dtypes have in common."""

    kind: ArrayKind
    recipe: LoadedRecipe
    canonical_sizes: Sizes
    output_shape: tuple[int, ...]


class Kernel:
    """Computes `expr` with the most fitting of `records`; without any, with the untuned default."""

    def __init__(
        self,
        expr: BatchedEinsum,
        device: DeviceLike = None,
        records: Sequence[Record] = (),
        allowed: Allowances | None = None,
        stored: StoredCode | None = None,
    ) -> None:
        self.expr = expr
        self._form = canonical_form(expr)
        self._backend = open_backend(device)
        self.device = self._backend.device
        self._signature = Signature(expr, self._form)
        self._chooser = Chooser(self._form, self._backend, records, allowed or Allowances(), stored)
        self._canonical_rows = sorted(range(len(expr.rows)), key=self._form.rows.__getitem__)
        self._prepared: Callable[..., _Call] = lru_cache(_REMEMBERED_CALLS)(self._prepare)

    def __call__(
        self, /, *positional: object, out: Sequence[Any] | None = None, **arguments: Any
    ) -> tuple[Any, ...]:
        """Take each array by name, and return a tuple with one result for each row.

        `out=(...)` has an array for each row to write to.
        """
        signature = self._signature
        if positional:
            raise ArgumentTypeError(f"{signature.usage()}, not by position")
        arrays = signature.bind(arguments, out)
        try:
            call = self._prepared(tuple([(type(one), one.shape, one.dtype) for one in arrays]))
        except AttributeError:
            self._refuse_non_arrays(arrays)
            raise
        count = len(signature.inputs)
        inputs, outputs = call.kind.separate(signature.names, arrays, count), arrays[count:]
        if not outputs:
            outputs = [call.kind.empty(call.output_shape, row.dtype) for row in signature.outputs]
        if 0 not in call.output_shape:
            call.kind.run(call.recipe, inputs, outputs, call.canonical_sizes)
        return tuple([outputs[row] for row in self._canonical_rows])

    def record_for(self, sizes: Sizes | None = None) -> Record | None:
        """The record that a call with these sizes uses, or None for the untuned default."""
        sizes = complete_sizes(self.expr, check_sizes(self.expr, sizes), self.device.kind)
        return self._chooser.choose(sizes).record

    def __repr__(self) -> str:
        return f"<Kernel {self.expr.subscripts} on {self.device}>"

    def _prepare(self, descriptions: tuple[Description, ...]) -> _Call:
        types = [array_type for array_type, _, _ in descriptions]
        kind = kind_of_all(self._signature.names, types, self._backend)
        sizes = self._signature.sizes(descriptions)
        return _Call(
            kind,
            self._chooser.choose(sizes).loaded,
            self._form.canonical_sizes(sizes),
            resolve_shape(self.expr.output_shape, sizes),
        )

    def _refuse_non_arrays(self, arrays: Sequence[object]) -> None:
        for name, array in zip(self._signature.names, arrays, strict=False):
            if not (hasattr(array, "shape") and hasattr(array, "dtype")):
                raise not_an_array(name, type(array)) from None
