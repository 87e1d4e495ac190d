"""The callable that computes an einsum on the caller's arrays."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from feinsum.backends import DeviceLike, device_for, open_backend, picker
from feinsum.canonical import canonical_form
from feinsum.errors import ArgumentTypeError
from feinsum.expr import Sizes, check_sizes, resolve_shape
from feinsum.expr.program import Computation
from feinsum.plan import complete_sizes
from feinsum.recipe import Allowances
from feinsum.runtime.arrays import Description, Layout, is_foreign, open_kind
from feinsum.runtime.arrays.dlpack import Borrowed
from feinsum.runtime.arrays.memo import Memo
from feinsum.runtime.call import Call
from feinsum.runtime.choice import Chooser
from feinsum.runtime.lookup import runnable_records
from feinsum.runtime.signature import Signature
from feinsum.store import DatabaseLike, Record, StoredRecords

_PreparedCall: TypeAlias = Callable[[list[Any], Sequence[Any]], list[Any]]

_REMEMBERED_CALLS = 256


def compile(
    expr: Computation,
    device: DeviceLike = None,
    database: DatabaseLike = None,
    *,
    library: bool = True,
    tf32: bool = False,
    scratch_bytes: int | None = None,
) -> "Kernel":
    """Return the best kernel known for `expr` on `device`. A miss gives the untuned default.

    It may call the vendor's GEMM if `library`, round float32 operands to TF32 if `tf32`, and use
    at most `scratch_bytes` of scratch memory.
    """
    allowed = Allowances(library, tf32, scratch_bytes)
    form, present = canonical_form(expr), open_backend(device_for(expr, device)).device
    records = runnable_records(form, present, database)
    return Kernel(expr, device, records, allowed, StoredRecords.of(present, database))


class Kernel:
    """A kernel computes `expr` with the most fitting of `records`, or else the untuned default."""

    def __init__(
        self,
        expr: Computation,
        device: DeviceLike = None,
        records: Sequence[Record] = (),
        allowed: Allowances | None = None,
        stored: StoredRecords | None = None,
    ) -> None:
        self.expr = expr
        self._form = canonical_form(expr)
        self._backend = open_backend(device_for(expr, device))
        self.device = self._backend.device
        self._signature = Signature(expr, self._form)
        self._scalar_count = len(self._signature.scalars)
        self._chooser = Chooser(self._form, self._backend, records, allowed or Allowances(), stored)
        self._in_callers_order = picker(
            sorted(range(len(expr.results)), key=self._form.rows.__getitem__)
        )
        self._prepared: Memo[None, _PreparedCall] = Memo(self._prepare, _REMEMBERED_CALLS)

    def __call__(
        self, /, *positional: object, out: Sequence[Any] | None = None, **arguments: Any
    ) -> tuple[Any, ...]:
        """Take each array by name, and return a tuple with one result for each row or output.

        `out=(...)` has an array for each result to write to.
        """
        if positional:
            raise ArgumentTypeError(f"{self._signature.usage()}, not by position")
        if (torch := sys.modules.get("torch")) and torch.compiler.is_dynamo_compiling():
            return tuple(torch.compiler.disable(self.__call__)(out=out, **arguments))  # not traced
        arrays = self._signature.bind(arguments, out)
        scalars: Sequence[Any] = ()
        if count := self._scalar_count:
            scalars, arrays = self._signature.numbers(arrays[:count]), arrays[count:]
        return self._in_callers_order(self._prepared.find(None, arrays)(arrays, scalars))

    def record_for(self, sizes: Sizes | None = None) -> Record | None:
        """Return the record that a call with these sizes uses, or None for the untuned default."""
        sizes = complete_sizes(self.expr, check_sizes(self.expr, sizes), self.device.kind)
        return self._chooser.choose(sizes).record

    def __repr__(self) -> str:
        return f"<Kernel {self.expr.title} on {self.device}>"

    def _prepare(self, key: None, *descriptions: Description) -> _PreparedCall:
        if any(is_foreign(description[0]) for description in descriptions):
            return self._call_on_views
        signature = self._signature
        kind = open_kind(signature.names, descriptions, self._backend)
        signature.check_ranks(kind)
        layouts = list(map(kind.layout, descriptions))
        sizes = signature.sizes(layouts)
        inputs, outputs = (
            [Layout.dense(resolve_shape(array.shape, sizes), array.dtype) for array in declared]
            for declared in (signature.inputs, signature.outputs)
        )
        copies = {
            position: partial(kind.copy, dtype=layout.dtype)
            for position, layout in enumerate(layouts[: len(inputs)])
            if not (layout.is_plain and layout.is_contiguous())
        }
        loaded = self._chooser.choose(sizes).loaded
        return Call(kind, loaded, self._form.canonical_sizes(sizes), inputs, outputs, copies)

    def _call_on_views(self, arrays: list[Any], scalars: Sequence[Any]) -> list[Any]:
        borrowed = Borrowed(arrays, has_out=len(arrays) > len(self._signature.inputs))
        views = list(borrowed.arrays)
        outputs = self._prepared.find(None, views)(views, scalars)
        return list(map(borrowed.give_back, outputs))
