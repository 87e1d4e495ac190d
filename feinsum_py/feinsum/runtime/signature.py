"""Matching a call's arguments to an expression's arrays."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from operator import call
from typing import Any, NamedTuple, TypeAlias

from feinsum.backends import picker
from feinsum.backends.scalars import pack_scalar, quick_packer
from feinsum.canonical import CanonicalForm
from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError
from feinsum.expr import Array, Sizes
from feinsum.expr.dtypes import working_dtype
from feinsum.expr.limits import MAX_CALLED_RANK, check_limit
from feinsum.expr.program import Computation, Program
from feinsum.expr.program.index_uses import index_uses
from feinsum.runtime.arrays import Layout, check_unfollowed
from feinsum.runtime.arrays.kind import ArrayKind

Passed: TypeAlias = tuple[str, ...]
"""These are the names of the accumulators whose first values come with a call."""


class Measured(NamedTuple):
    size: int
    source: str


class Signature:
    """A signature lists a call's arrays, in the caller's names and the kernel's order.

    They are the inputs that are not bound, the accumulators that are passed, and then the outputs.
    """

    def __init__(
        self,
        expr: Computation,
        form: CanonicalForm,
        bound: Collection[str] = (),
        bound_scalars: Mapping[str, bytes] | None = None,
    ) -> None:
        self.expr = expr
        self.inputs = [expr.arrays[form.arrays[name]] for name in form.expr.arrays]
        written = expr.written if isinstance(expr, Program) else expr.results
        self.outputs = [written[row] for row in form.rows]
        self._rows = [row for row in form.rows if row < len(expr.results)]
        self.returned = [written[row] for row in self._rows]
        """These outputs are results, and so may be given in `out`."""
        self.scalars = {form.arrays[s.name]: working_dtype(s.dtype) for s in form.expr.scalars}
        self.accumulators = list(expr.accumulators) if isinstance(expr, Program) else []
        self.bindable = {array.name: array for array in self.inputs + self.accumulators}
        self.index_uses = index_uses(expr)
        self._size_parameters = expr.size_parameters
        told = {extent for array in expr.arrays.values() for extent in array.shape}
        self.untold = [name for name in expr.size_parameters if name not in told]
        """No input that a call needs has these sizes."""
        self.measures = [
            one
            for one in (expr.declarations if isinstance(expr, Program) else ())
            if {*self.untold} & {*one.shape} and one not in self.accumulators
        ]
        """No output depends on these inputs, but they tell such a size."""
        self._bound, self._bound_scalars = bound, bound_scalars or {}
        needed = (*expr.arrays, *(scalar.name for scalar in expr.scalars))
        self._needed = [name for name in needed if name not in bound]
        self._optional = [one.name for one in self.accumulators if one.name not in bound]
        known = (*needed, *self.bindable, *(expr.declared if isinstance(expr, Program) else ()))
        # Python respells some letters in `f(name=...)`, such as the micro sign as mu.
        self._spellings = {unicodedata.normalize("NFKC", name): name for name in known}
        self._spellings |= {name: name for name in known}
        self._open = [array.name for array in self.inputs if array.name not in bound]
        self._open_scalars = [name for name in self.scalars if name not in bound]
        self._count = len(self._open) + len(self._open_scalars)
        self._pick_inputs, self._pick_scalars = picker(self._open), picker(self._open_scalars)
        self._pick_all = picker(self._open + self._optional)
        self._all_passed = tuple(self._optional)
        self._pick_outputs = picker(self._rows)
        self._packers = [
            quick_packer(self.scalars[name], partial(self.pack, name))
            for name in self._open_scalars
        ]
        in_order = [*self._open_scalars, *self._bound_scalars]
        self._in_kernels_order = picker(list(map(in_order.index, self.scalars)))
        self._bound_packed = tuple(self._bound_scalars.values())

    def match(
        self, arguments: Mapping[str, Any], out: Any
    ) -> tuple[Passed, tuple[Any, ...], Sequence[bytes]]:
        """Return which accumulators were passed, the call's arrays, and all scalars, packed."""
        passed: Passed = ()
        try:
            if len(arguments) == self._count:
                arrays = self._pick_inputs(arguments)
            elif len(arguments) == self._count + len(self._optional):
                passed, arrays = self._all_passed, self._pick_all(arguments)
            else:
                raise KeyError
            numbers = self._pick_scalars(arguments) if self._open_scalars else ()
        except KeyError:
            given = self.checked(arguments)
            passed = tuple(name for name in self._optional if name in given)
            arrays = (*self._pick_inputs(given), *(given[name] for name in passed))
            numbers = self._pick_scalars(given)
        if out is not None:
            if type(out) is not tuple or len(out) != len(self._rows):
                self.check_out(out)
            arrays += self._pick_outputs(out)
        if self.scalars:
            numbers = self._in_kernels_order(
                (*map(call, self._packers, numbers), *self._bound_packed)
            )
        return passed, arrays, numbers

    def checked(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Respell the arguments of a call, none of which may be missing."""
        return self.respell(arguments, self._needed)

    def respell(self, arguments: Mapping[str, Any], needed: Sequence[str] = ()) -> dict[str, Any]:
        """Check the names of the arguments, and spell them as the expression does."""
        given = {self._spellings.get(name, name): value for name, value in arguments.items()}
        faults = [f"{name} is missing" for name in needed if name not in given]
        faults += [f"{name} is already bound" for name in given if name in self._bound]
        faults += [f"{name} is not one of them" for name in given if name not in self._spellings]
        if faults:
            raise ArgumentTypeError(f"{self.usage()}: {', '.join(faults)}") from None
        return given

    def open_inputs(self, passed: Passed) -> list[Array]:
        """List the arrays that come with a call, but for the outputs."""
        return [self.bindable[name] for name in (*self._open, *passed)]

    def sizes_of_unread(self, arguments: Mapping[str, Any]) -> dict[str, int]:
        """Read sizes off those of `measures` that are among the arguments."""
        measured: dict[str, Measured] = {}
        given = self.respell(arguments) if self.measures else {}
        for array in self.measures:
            shape = getattr(given.get(array.name), "shape", ())
            if shape and all(isinstance(length, int) for length in shape):  # a tracer's may not be
                check_shape(array, tuple(shape), measured)
        return {name: measured[name].size for name in self._size_parameters if name in measured}

    def pack(self, name: str, value: Any) -> bytes:
        """Pack a scalar. One in an array is read from it, which waits for its device."""
        if not isinstance(value, int | float | complex):
            if getattr(value, "shape", None) != () or _is_text(value):
                raise ArgumentTypeError(f"{name} must be a number, not {type(value).__name__}")
            check_unfollowed(name, value)
            value = (value.get() if hasattr(value, "get") else value).item()
        return pack_scalar(value, self.scalars[name], name)

    def pack_all(self, numbers: Mapping[str, Any]) -> list[bytes]:
        """Return all scalars in the kernel's order, given those that are not bound."""
        bound = self._bound_scalars
        return [bound.get(name) or self.pack(name, numbers[name]) for name in self.scalars]

    def sizes(
        self, passed: Passed, layouts: Sequence[Layout], bound: Mapping[str, Measured]
    ) -> dict[str, int]:
        """Check a call's arrays, and read the size parameters off them."""
        measured, inputs = dict(bound), self.open_inputs(passed)
        for array, layout in zip(inputs + self.returned, layouts, strict=False):
            check_array(array, layout, measured)
        for array, layout in zip(self.returned, layouts[len(inputs) :], strict=False):
            if not layout.is_writable:
                raise ArgumentError(f"{array.name} is read-only")
            if not (layout.is_plain and layout.is_contiguous()):
                raise ArgumentError(
                    f"{array.name} must be C-contiguous, aligned and not lazily conjugated"
                )
        self.require_sizes(measured)
        return {name: size for name, (size, _) in measured.items()}

    def require_sizes(self, known: Collection[str]) -> None:
        for name in self._size_parameters:
            if name not in known:
                raise ArgumentError(
                    f"no array of this call has the size {name}: {self._hint(name)}"
                )

    def usage(self) -> str:
        names = ", ".join(self._needed + self._optional)
        return (
            f"the kernel takes the arrays {names} by name" if names else "the kernel takes only out"
        )

    def _hint(self, size: str) -> str:
        optional = (*self.measures, *self.accumulators)
        ways = [f"pass {one.name}" for one in optional if size in one.shape][:1]
        ways += ["give out" for one in self.returned if size in one.shape][:1]
        return ", or ".join([*ways, f"use bind(sizes={{{size!r}: ...}})"])

    def check_out(self, out: Any) -> None:
        if not isinstance(out, tuple | list):
            raise ArgumentTypeError(
                f"out must be a tuple with an array for each result, not {type(out).__name__}"
            )
        if len(out) != len(self._rows):
            raise ArgumentError(
                f"out must have an array for each result: {len(self._rows)}, not {len(out)}"
            )


def check_rank(array: Array, kind: ArrayKind) -> None:
    """Refuse what arrays of this kind cannot hold, before a kernel is generated for it."""
    if kind.takes_any_rank:
        count, what = len(array.shape) - array.shape.count(1), "not fixed at length 1"
    else:
        count, what = len(array.shape), f"for {kind.library}'s arrays"
    check_limit(count, MAX_CALLED_RANK, f"axes in {array.name} {what}")


def check_array(array: Array, layout: Layout, measured: dict[str, Measured]) -> None:
    """Check a dtype and a shape, and add the sizes that are new to `measured`."""
    if layout.dtype != array.dtype:
        raise DtypeError(f"{array.name} must have dtype {array.dtype}, not {layout.dtype}")
    check_shape(array, layout.shape, measured)


def check_shape(array: Array, shape: tuple[int, ...], measured: dict[str, Measured]) -> None:
    fault = f"{array.name} must have shape ({', '.join(map(str, array.shape))}), not {shape}"
    if len(shape) != len(array.shape):
        raise ArgumentError(fault)
    for extent, length in zip(array.shape, shape, strict=True):
        if isinstance(extent, str):
            first = measured.setdefault(extent, Measured(int(length), array.name))
            if first.size != length:
                raise ArgumentError(f"{fault}: {extent} is {first.size} in {first.source}")
        elif extent != length:
            raise ArgumentError(fault)


def fix_sizes(sizes: Sizes, measured: dict[str, Measured]) -> None:
    """Add sizes that the caller states to `measured`, with which they must agree."""
    for name, size in sizes.items():
        first = measured.setdefault(name, Measured(size, "the bound sizes"))
        if first.size != size:
            raise ArgumentError(f"{name} cannot be {size}: it is {first.size} in {first.source}")


def _is_text(value: Any) -> bool:
    return getattr(getattr(value, "dtype", None), "kind", None) in ("S", "U", "O")
