"""What both primitives need to know of JAX's arrays."""

from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError
from feinsum.expr import Dtype
from feinsum.runtime.contraction.dispatch import as_numpy


def as_operand(name: str, value: Any) -> Any:
    """Return a JAX array or a NumPy array, both of which a primitive takes."""
    if isinstance(value, jax.Array):
        return value
    if hasattr(value, "shape") and not isinstance(value, np.ndarray | np.generic):
        raise ArgumentTypeError(
            f"beside JAX's arrays, {name} must be JAX's or NumPy's, not a {type(value).__name__}"
        )
    return as_numpy(name, value)


def check_width(name: str, dtype: Dtype) -> None:
    """Refuse a dtype that JAX would narrow in silence."""
    if jax.dtypes.canonicalize_dtype(dtype) != dtype:
        raise DtypeError(f"{name} has dtype {dtype}, which JAX lacks without jax_enable_x64")


def refuse_out(out: Any) -> None:
    if out is not None:
        raise ArgumentError("out cannot be used with JAX's arrays, which are immutable")


def on_one_device(operands: Sequence[Any]) -> list[Any]:
    """Move concrete operands to where JAX would compute with them."""
    arrays = [one for one in operands if isinstance(one, jax.Array)]
    device = max(arrays, key=lambda one: one.committed).device if arrays else None
    return [
        one
        if isinstance(one, jax.Array) and (one.committed or one.device == device)
        else jax.device_put(one, device)
        for one in operands
    ]
