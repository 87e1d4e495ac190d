"""Matching a call's arguments to an expression's arrays."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from feinsum.backends import picker
from feinsum.backends.scalars import pack_scalar
from feinsum.canonical import CanonicalForm
from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError
from feinsum.expr import Array
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.limits import MAX_CALLED_RANK, check_limit
from feinsum.expr.program import Computation, Program
from feinsum.runtime.arrays import Layout, check_scalar
from feinsum.runtime.arrays.kind import ArrayKind


class _Measured(NamedTuple):
    size: int
    array: str


class Signature:
    """A signature lists a call's inputs, then outputs, in the caller's names and kernel's order."""

    def __init__(self, expr: Computation, form: CanonicalForm) -> None:
        self._declared = (*expr.arrays, *(scalar.name for scalar in expr.scalars))
        self._unused = expr.declared if isinstance(expr, Program) else ()
        self._rows = form.rows
        self.inputs = [expr.arrays[form.arrays[name]] for name in form.expr.arrays]
        self.outputs = [expr.results[row] for row in form.rows]
        self.scalars = [form.arrays[scalar.name] for scalar in form.expr.scalars]
        self._scalar_dtypes = [working_dtype(scalar.dtype) for scalar in form.expr.scalars]
        self._names = [*self.scalars, *(array.name for array in self.inputs)]
        self.names = [array.name for array in self.inputs + self.outputs]
        self._pick_inputs, self._pick_outputs = picker(self._names), picker(self._rows)

    def bind(self, arguments: Mapping[str, Any], out: Any) -> list[Any]:
        """Return the scalars and the inputs, followed by the outputs if the caller gave them."""
        try:
            arrays = [*self._pick_inputs(arguments)]
        except KeyError:
            arrays = []
        if not len(arrays) == len(arguments) == len(self._names):
            arrays = self._bind_respelt(arguments)
        if out is not None:
            if type(out) is not tuple or len(out) != len(self._rows):
                self._check_out(out)
            arrays += self._pick_outputs(out)
        return arrays

    def numbers(self, given: Sequence[Any]) -> list[bytes]:
        """Pack the scalars. One in an array is read from it, which waits for its device."""
        numbers = []
        for name, value in zip(self.scalars, given, strict=True):
            if isinstance(value, int | float | complex):
                numbers.append(value)
            elif getattr(value, "shape", None) == () and not _is_text(value):
                check_scalar(name, value)
                numbers.append((value.get() if hasattr(value, "get") else value).item())
            else:
                raise ArgumentTypeError(f"{name} must be a number, not {type(value).__name__}")
        return list(map(pack_scalar, numbers, self._scalar_dtypes, self.scalars))

    def check_ranks(self, kind: ArrayKind) -> None:
        """Refuse what arrays of this kind cannot hold, before a kernel is generated for it."""
        for array in self.inputs + self.outputs:
            if kind.takes_any_rank:
                count, what = len(array.shape) - array.shape.count(1), "not fixed at length 1"
            else:
                count, what = len(array.shape), f"for {kind.library}'s arrays"
            check_limit(count, MAX_CALLED_RANK, f"axes in {array.name} {what}")

    def sizes(self, layouts: Sequence[Layout]) -> dict[str, int]:
        """Check the arrays, and read the size parameters off them."""
        measured: dict[str, _Measured] = {}
        for array, layout in zip(self.inputs + self.outputs, layouts, strict=False):
            if layout.dtype != array.dtype:
                raise DtypeError(f"{array.name} must have dtype {array.dtype}, not {layout.dtype}")
            _match_shape(array, layout.shape, measured)
        for array, layout in zip(self.outputs, layouts[len(self.inputs) :], strict=False):
            if not layout.is_writable:
                raise ArgumentError(f"{array.name} is read-only")
            if not (layout.is_plain and layout.is_contiguous()):
                raise ArgumentError(
                    f"{array.name} must be C-contiguous, aligned and not lazily conjugated"
                )
        return {name: size for name, (size, _) in measured.items()}

    def _bind_respelt(self, arguments: Mapping[str, Any]) -> list[Any]:
        # Python respells some letters in `f(name=...)`, such as the micro sign as mu.
        declared = {unicodedata.normalize("NFKC", name): name for name in self._declared}
        declared |= {name: name for name in self._declared}
        given = {declared.get(name, name): value for name, value in arguments.items()}
        faults = [f"{name} is missing" for name in self._declared if name not in given]
        known = {*self._declared, *self._unused}
        faults += [f"{name} is not one of them" for name in given if name not in known]
        if faults:
            raise ArgumentTypeError(f"{self.usage()}: {', '.join(faults)}")
        return [given[name] for name in self._names]

    def usage(self) -> str:
        return f"the kernel takes the arrays {', '.join(self._declared)} by name"

    def _check_out(self, out: Any) -> None:
        if not isinstance(out, tuple | list):
            raise ArgumentTypeError(
                f"out must be a tuple with an array for each result, not {type(out).__name__}"
            )
        if len(out) != len(self._rows):
            raise ArgumentError(
                f"out must have an array for each result: {len(self._rows)}, not {len(out)}"
            )


def _is_text(value: Any) -> bool:
    return getattr(getattr(value, "dtype", None), "kind", None) in ("S", "U", "O")


def _match_shape(array: Array, shape: tuple[int, ...], measured: dict[str, _Measured]) -> None:
    fault = f"{array.name} must have shape ({', '.join(map(str, array.shape))}), not {shape}"
    if len(shape) != len(array.shape):
        raise ArgumentError(fault)
    for extent, length in zip(array.shape, shape, strict=True):
        if isinstance(extent, str):
            first = measured.setdefault(extent, _Measured(int(length), array.name))
            if first.size != length:
                raise ArgumentError(f"{fault}: {extent} is {first.size} in {first.array}")
        elif extent != length:
            raise ArgumentError(fault)
