"""The function itself. torch.compile traces this file, so it keeps to plain Python."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from feinsum.backends import DeviceLike
from feinsum.errors import ArgumentError, NoOperandsError, PathError
from feinsum.expr.subscripts import split_interleaved
from feinsum.runtime.arrays.kind import TracedError
from feinsum.runtime.contraction.dispatch import dispatch
from feinsum.runtime.contraction.options import Options, RawOptions, allows_tf32
from feinsum.runtime.contraction.watching import is_watched
from feinsum.store import DatabaseLike


def contract(
    *operands: Any,
    out: Any = None,
    dtype: Any = None,
    order: str | None = "K",
    casting: str = "safe",
    optimize: Any = False,
    device: DeviceLike = None,
    database: DatabaseLike = None,
    library: bool = True,
    tf32: bool = False,
    scratch_bytes: int | None = None,
    build: str | None = None,
    precision: Any = None,
    preferred_element_type: Any = None,
) -> Any:
    """Compute `numpy.einsum` of NumPy, CuPy, PyTorch, pyopencl or DLPack arrays.

    The order of contraction is always optimised. `device` is by default where the arrays live, and
    the next four arguments are those of `compile`. `build` says what a call does if its kernel is
    not ready: "background" (the default, or `$FEINSUM_BUILD`), "wait" or "never". The last two
    arguments are JAX's spellings of `tf32` and `dtype`.
    """
    if not operands:
        raise NoOperandsError("contract takes subscripts and at least one operand")
    subscripts, arrays = operands[0], operands[1:]
    if not isinstance(subscripts, str):
        subscripts, arrays = split_interleaved(operands)
    elif len(arrays) == 1 and "," in subscripts and isinstance(arrays[0], list | tuple):
        arrays = tuple(arrays[0])  # torch.einsum takes them in one list too
    if optimize is not False:
        _check_optimize(optimize, len(arrays))
        is_assigned = casting == "safe" and dtype is None and _is_assigned(out, len(arrays))
        casting = "unsafe" if is_assigned else casting
    options = dtype, order, casting, device, database, library, tf32, scratch_bytes, build
    if precision is not None or preferred_element_type is not None:
        return _in_jaxs_terms(subscripts, arrays, out, options, precision, preferred_element_type)
    torch = sys.modules.get("torch")
    if torch is not None and is_watched(torch, arrays, out is None):
        from feinsum.runtime.contraction.autograd import contract_watched

        return contract_watched(subscripts, arrays, out, options)
    try:
        return dispatch(subscripts, arrays, out, options)
    except TracedError:  # to ask beforehand would slow all other calls down
        from feinsum.runtime.jax.einsums import contract_traced
    return contract_traced(subscripts, arrays, out, options)


def _in_jaxs_terms(
    subscripts: str,
    arrays: Sequence[Any],
    out: Any,
    raw: RawOptions,
    precision: Any,
    preferred: Any,
) -> Any:
    """Only JAX's own arrays may prefer a narrower dtype, to which the result is then rounded."""
    options = dict(zip(Options._fields, raw, strict=True))
    if precision is not None:
        options["tf32"] = allows_tf32(precision)
    if preferred is not None:
        if options["dtype"] is not None:
            raise ArgumentError("give dtype or preferred_element_type, not both")
        if (jax := sys.modules.get("jax")) and any(isinstance(one, jax.Array) for one in arrays):
            from feinsum.runtime.jax.einsums import contract_traced

            return contract_traced(subscripts, arrays, out, tuple(options.values()), preferred)
        options["dtype"] = preferred
    return contract(subscripts, *arrays, out=out, **options)


def _check_optimize(optimize: Any, operands: int) -> None:
    if not (optimize is None or isinstance(optimize, bool | str | list | tuple)):
        raise ArgumentError(f"optimize must be a bool, a strategy or a path, not {optimize!r}")
    if isinstance(optimize, list | tuple) and optimize and optimize[0] == "einsum_path":
        if not all(isinstance(step, list | tuple) for step in optimize[1:]):
            raise PathError(f"each step of a path must be a tuple of positions: {optimize!r}")
        left = operands - sum(len(step) - 1 for step in optimize[1:])
        if left != 1:
            raise PathError(f"the path must contract {operands} operands into one, not {left}")


def _is_assigned(out: Any, operands: int) -> bool:
    """Tell whether NumPy, if it optimises, assigns the result to `out` whatever its dtype."""
    return operands > 1 and isinstance(out, np.ndarray) and not out.ndim
