"""Other libraries, each set up as an expert would use it.

Each is a context manager that yields a Contender, or raises NotImplementedError with the reason.
"""

import importlib
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

import numpy as np

from feinsum.bench.clock import Contender
from feinsum.bench.operands import Operands, cuda_twin
from feinsum.expr import BatchedEinsum
from feinsum.expr.dtypes import is_bfloat16, parse_dtype
from feinsum.tuning.sample import equation


def configure_environment() -> None:
    """Settings that the libraries read once, when they start."""
    os.environ["CUPY_TF32"] = "0"
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


@contextmanager
def _numpy(operands: Operands) -> Iterator[Contender]:
    if any(is_bfloat16(array.dtype) for array in operands.expr.arrays.values()):
        raise NotImplementedError("numpy.einsum has no bfloat16")
    subscripts, rows = _subscripts(operands.expr), _rows(operands.expr, operands.numpy)
    # NumPy's default limit on intermediates would leave some contractions as one naive loop.
    path, _ = np.einsum_path(subscripts, *rows[0], optimize=("greedy", sys.maxsize))
    yield Contender(
        lambda: [np.einsum(subscripts, *row, optimize=path) for row in rows],
        lambda results: None,
        np.asarray,
    )


@contextmanager
def _torch(operands: Operands) -> Iterator[Contender]:
    torch = _import("torch")
    on_gpu = _runs_on_gpu(operands)
    if on_gpu and not torch.cuda.is_available():
        raise NotImplementedError("this PyTorch has no CUDA")
    torch.backends.opt_einsum.enabled = True
    torch.set_float32_matmul_precision("highest")
    arrays = operands.cupy if on_gpu else operands.numpy
    tensors = {name: _to_tensor(torch, array) for name, array in arrays.items()}
    subscripts, rows = _subscripts(operands.expr), _rows(operands.expr, tensors)
    dtypes = [getattr(torch, dtype.name) for dtype in operands.expr.output_dtypes]

    def promote_and_call() -> list[Any]:
        promoted = ([t.to(dtype) for t in row] for row, dtype in zip(rows, dtypes, strict=True))
        return [torch.einsum(subscripts, *row) for row in promoted]

    is_mixed = len({array.dtype for array in arrays.values()}) > 1
    device = rows[0][0].device
    try:
        yield Contender(
            promote_and_call if is_mixed else lambda: [torch.einsum(subscripts, *r) for r in rows],
            lambda results: torch.cuda.synchronize(device) if on_gpu else None,
            partial(_from_tensor, torch, _import("cupy") if on_gpu else np),
        )
    finally:
        if on_gpu:
            torch.cuda.empty_cache()


def _to_tensor(torch: Any, array: Any) -> Any:
    if is_bfloat16(array.dtype):  # which NumPy's DLPack takes in neither direction
        return torch.from_dlpack(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_dlpack(array)


def _from_tensor(torch: Any, library: Any, tensor: Any) -> Any:
    if tensor.dtype == torch.bfloat16:
        return library.from_dlpack(tensor.view(torch.int16)).view(parse_dtype("bfloat16"))
    return library.from_dlpack(tensor)


@contextmanager
def _cupy(operands: Operands, with_cutensor: bool = False) -> Iterator[Contender]:
    if not _runs_on_gpu(operands):
        raise NotImplementedError("it needs a CUDA device")
    cupy = _import("cupy")
    if any(map(is_bfloat16, operands.expr.output_dtypes)):
        raise NotImplementedError("CuPy cannot multiply bfloat16 matrices")
    if with_cutensor:
        _import("cupyx.cutensor")
        if any(dtype.char not in "fdFD" for dtype in operands.expr.output_dtypes):
            raise NotImplementedError("CuPy gives it only float32, float64 and complex arrays")
    # Only the environment at import, or this module, chooses what cupy.einsum calls.
    accelerators = cupy._core._accelerator
    before = accelerators.get_routine_accelerators()
    accelerators.set_routine_accelerators(["cutensor", "cub"] if with_cutensor else ["cub"])
    subscripts, rows = _subscripts(operands.expr), _rows(operands.expr, operands.cupy)
    try:
        yield Contender(
            lambda: [cupy.einsum(subscripts, *row, optimize=True) for row in rows],
            lambda results: cupy.cuda.get_current_stream().synchronize(),
            cupy.asarray,
        )
    finally:
        accelerators.set_routine_accelerators(before)


@contextmanager
def _jax(operands: Operands) -> Iterator[Contender]:
    jax = _import("jax")
    jax.config.update("jax_enable_x64", True)
    if on_gpu := _runs_on_gpu(operands):
        try:
            jax.devices("gpu")
        except RuntimeError as error:
            raise NotImplementedError("this JAX has no CUDA") from error
        arrays = {name: jax.numpy.from_dlpack(array) for name, array in operands.cupy.items()}
    else:
        arrays = jax.device_put(operands.numpy, jax.devices("cpu")[0])
    expr, subscripts = operands.expr, _subscripts(operands.expr)

    def all_rows(*values: Any) -> list[Any]:
        rows = _rows(expr, dict(zip(arrays, values, strict=True)))
        return [jax.numpy.einsum(subscripts, *row, precision="highest") for row in rows]

    try:
        yield Contender(
            partial(jax.jit(all_rows), *arrays.values()),
            jax.block_until_ready,
            _import("cupy").from_dlpack if on_gpu else np.asarray,
        )
    finally:
        jax.clear_caches()


PEERS: Mapping[str, Callable[[Operands], AbstractContextManager[Contender]]] = {
    "numpy": _numpy,
    "torch": _torch,
    "cupy": _cupy,
    "jax": _jax,
    "cutensor": partial(_cupy, with_cutensor=True),
}


def _import(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except (ImportError, OSError, RuntimeError) as error:  # the last two for a missing library
        raise NotImplementedError(f"{module} is not installed, or cannot load") from error


def _runs_on_gpu(operands: Operands) -> bool:
    device = operands.backend.device
    if device.kind == "gpu" and cuda_twin(device) is None:
        raise NotImplementedError("it cannot use a GPU without CUDA")
    return device.kind == "gpu"


def _subscripts(expr: BatchedEinsum) -> str:
    """The user's own where possible, since a library's layout may follow the alphabet."""
    return expr.subscripts if expr.subscripts.isascii() else equation(expr.inputs, expr.output)


def _rows(expr: BatchedEinsum, arrays: Mapping[str, Any]) -> list[list[Any]]:
    return [[arrays[array.name] for array in row] for row in expr.rows]
