"""One call of a kernel, as names, numbers and sizes beside the operands that JAX follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import jax
from jax import lax

from feinsum.errors import ArgumentTypeError, DtypeError
from feinsum.expr import Array, Dtype, Sizes, resolve_shape
from feinsum.expr.dtypes import is_inexact, working_dtype
from feinsum.plan.transforms import Derivative
from feinsum.runtime.jax.arrays import as_operand, check_width
from feinsum.runtime.relatives import Relatives
from feinsum.runtime.signature import Measured, check_array, check_shape


class Primal(NamedTuple):
    """A tangent's call remembers the call that it is the forward derivative of."""

    call: "TracedCall"
    derivative: Derivative
    saved: tuple[str, ...]
    """These results of that call follow the operands, for the transpose alone to read."""


@dataclass(frozen=True, eq=False, repr=False)
class TracedCall:
    relatives: Relatives
    names: tuple[str, ...]
    """These are the names of the operands."""
    numbers: Mapping[str, Any]
    """These scalars were known at the time of tracing."""
    sizes: Sizes
    primal: Primal | None = None

    def __repr__(self) -> str:
        return repr(self.relatives.kernel)

    def named(self, operands: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.names, operands, strict=False))

    def arguments(self, operands: Sequence[Any]) -> dict[str, Any]:
        return {**self.numbers, **self.named(operands)}

    @property
    def results(self) -> list[Any]:
        return [
            jax.core.ShapedArray(resolve_shape(result.shape, self.sizes), result.dtype)
            for result in self.relatives.program.results
        ]


def traced_call(
    relatives: Relatives, arguments: Mapping[str, Any], sizes: Sizes
) -> tuple[TracedCall, list[Any]]:
    """Check the arguments, and return the call and its operands. `sizes` has any they lack."""
    measured: dict[str, Measured] = dict(relatives.kernel._binding.measured)
    operands, numbers = {}, {}
    for name, value in relatives.signature.checked(arguments).items():
        if name in relatives.scalars and isinstance(value, jax.core.Tracer):
            operands[name] = _as_scalar(relatives.scalars[name], value)
        elif name in relatives.scalars:
            relatives.signature.pack(name, value)
            numbers[name] = value.item() if hasattr(value, "item") else value
        elif name in relatives.needed:
            operands[name] = as_operand(name, value)
            check_width(name, relatives.program.inputs[name].dtype)
            check_array(relatives.program.inputs[name], operands[name], measured)
        elif hasattr(value, "shape"):
            check_shape(relatives.program.inputs[name], value.shape, measured)
    sizes = {**sizes, **{name: size for name, (size, _) in measured.items()}}
    relatives.signature.require_sizes(sizes)
    for result in relatives.program.results:
        check_width(result.name, result.dtype)
    return TracedCall(relatives, tuple(operands), numbers, sizes), list(operands.values())


def _as_scalar(scalar: Array, value: Any) -> Any:
    """Take what a direct call takes. An integer's range is checked once its value is known."""
    if value.shape:
        raise ArgumentTypeError(f"{scalar.name} must be a number, not of shape {value.shape}")
    if _kind_rank(value.dtype) > _kind_rank(scalar.dtype):
        raise DtypeError(f"{scalar.name} of dtype {scalar.dtype} cannot be a {value.dtype}")
    if not is_inexact(scalar.dtype):
        return value
    dtype = jax.dtypes.canonicalize_dtype(working_dtype(scalar.dtype))
    return lax.convert_element_type(value, dtype)


def _kind_rank(dtype: Dtype) -> int:
    return (dtype.kind != "b") + is_inexact(dtype) + (dtype.kind == "c")
