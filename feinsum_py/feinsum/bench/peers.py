"""Other libraries, each set up as an expert would use it.

Each does what it can without data, and returns an Entry for the rest.
"""

import importlib
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from feinsum.bench import cutensor
from feinsum.bench.clock import Contender, ContenderFactory
from feinsum.bench.equivalents import Equivalents
from feinsum.bench.operands import Operands, cuda_twin
from feinsum.bench.translation import ArrayDialect, JaxDialect, TorchDialect, translate, with_gaps
from feinsum.device import Device
from feinsum.expr import BatchedEinsum, resolve_shape
from feinsum.expr.dtypes import is_bfloat16, parse_dtype
from feinsum.expr.program import Program
from feinsum.expr.spec import Spec
from feinsum.tuning.verification.sample import equation

_PeerCall: TypeAlias = Callable[[], Sequence[Any]]


def configure_environment() -> None:
    """Set the variables that the libraries read once, when they start."""
    os.environ["CUPY_TF32"] = "0"
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


def load(names: Sequence[str], device: Device) -> None:
    """Start the slow libraries among those named, if they are present."""
    for name, start in (
        ("torch", partial(import_peer, "torch")),
        ("jax", partial(open_jax, device)),
    ):
        if name in names:
            with suppress(Exception):  # each case meets the error again, and reports it
                start()


@contextmanager
def _numpy(operands: Operands) -> Iterator[Contender]:
    expr = operands.expr
    if any(is_bfloat16(array.dtype) for array in expr.arrays.values()):
        raise NotImplementedError("numpy.einsum has no bfloat16")
    if isinstance(expr, Program):
        function = translate(expr, operands.sizes, ArrayDialect(np), with_gaps(operands.indices))
        call: _PeerCall = partial(function, operands.numpy | operands.scalars)
    else:
        # NumPy's default limit on intermediates would leave some contractions as one naive loop.
        first = _rows(expr, operands.numpy)[0]
        path, _ = np.einsum_path(_subscripts(expr), *first, optimize=("greedy", sys.maxsize))
        call = _row_by_row(partial(np.einsum, optimize=path), expr, operands.numpy)
    yield Contender(call, lambda results: None, np.asarray)


@contextmanager
def _torch(spec: Spec, equivalents: Equivalents, operands: Operands) -> Iterator[Contender]:
    torch = import_peer("torch")
    on_gpu = _runs_on_gpu(operands.backend.device)
    if on_gpu and not torch.cuda.is_available():
        raise NotImplementedError("this PyTorch has no CUDA")
    torch.backends.opt_einsum.enabled = True
    torch.set_float32_matmul_precision("highest")
    library, arrays = (import_peer("cupy"), operands.cupy) if on_gpu else (np, operands.numpy)
    # As tensors, scalars are not compiled into the code.
    arrays = arrays | {name: library.asarray(value) for name, value in operands.scalars.items()}
    tensors = {name: _to_tensor(torch, array) for name, array in arrays.items()}
    device = next(iter(tensors.values())).device
    try:
        yield Contender(
            _torch_einsums(torch, spec.expr, tensors)
            if isinstance(spec.expr, BatchedEinsum)
            else _torch_compiled(torch, spec, equivalents, tensors),
            lambda results: torch.cuda.synchronize(device) if on_gpu else None,
            partial(_from_tensor, torch, library),
            equivalents.describe(spec, "torch"),
        )
    finally:
        if isinstance(spec.expr, Program):
            torch.compiler.reset()
        if on_gpu:
            torch.cuda.empty_cache()


def _torch_einsums(torch: Any, expr: BatchedEinsum, tensors: Mapping[str, Any]) -> _PeerCall:
    if len({array.dtype for array in expr.arrays.values()}) == 1:
        return _row_by_row(torch.einsum, expr, tensors)
    subscripts, rows = _subscripts(expr), _rows(expr, tensors)
    dtypes = [getattr(torch, dtype.name) for dtype in expr.output_dtypes]

    def promote_and_call() -> list[Any]:
        promoted = ([t.to(dtype) for t in row] for row, dtype in zip(rows, dtypes, strict=True))
        return [torch.einsum(subscripts, *row) for row in promoted]

    return promote_and_call


def _torch_compiled(
    torch: Any, spec: Spec, equivalents: Equivalents, tensors: Mapping[str, Any]
) -> _PeerCall:
    from torch.fx.experimental.proxy_tensor import make_fx

    dialect = TorchDialect(torch, next(iter(tensors.values())).device)
    function = equivalents.function(spec, "torch", dialect)

    def positional(*values: Any) -> Sequence[Any]:
        return function(dict(zip(tensors, values, strict=True)))

    # Compiling the bare graph spares each call the guards on the Python that made it.
    graph = make_fx(positional, tracing_mode="fake")(*tensors.values())
    compiled = torch.compile(
        graph, fullgraph=True, dynamic=False, mode=equivalents.torch_mode(spec)
    )
    return partial(compiled, *tensors.values())


def _to_tensor(torch: Any, array: Any) -> Any:
    if is_bfloat16(array.dtype):  # which NumPy's DLPack takes in neither direction
        return torch.from_dlpack(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_dlpack(array)


def _from_tensor(torch: Any, library: Any, tensor: Any) -> Any:
    if tensor.dtype == torch.bfloat16:
        return library.from_dlpack(tensor.view(torch.int16)).view(parse_dtype("bfloat16"))
    return library.from_dlpack(tensor)


def _open_cupy(operands: Operands) -> Any:
    if not _runs_on_gpu(operands.backend.device):
        raise NotImplementedError("it needs a CUDA device")
    return import_peer("cupy")


def _cutensor(operands: Operands) -> AbstractContextManager[Contender]:
    """What is no series of contractions goes through CuPy, which gives cuTENSOR what it can."""
    cupy, library = _open_cupy(operands), import_peer("cupyx.cutensor")
    if cutensor.takes(operands.expr, operands.sizes):
        return cutensor.contender(cupy, library, operands)
    if any(result.dtype.char not in "fdFD" for result in operands.expr.results):
        raise NotImplementedError("CuPy gives it only float32, float64 and complex arrays")
    return _cupy(operands, with_cutensor=True)


@contextmanager
def _cupy(operands: Operands, with_cutensor: bool = False) -> Iterator[Contender]:
    cupy, expr = _open_cupy(operands), operands.expr
    if any(is_bfloat16(result.dtype) for result in expr.results):
        raise NotImplementedError("CuPy cannot multiply bfloat16 matrices")
    if isinstance(expr, Program):
        function = translate(expr, operands.sizes, ArrayDialect(cupy), with_gaps(operands.indices))
        call: _PeerCall = partial(function, operands.cupy | operands.scalars)
    else:
        call = _row_by_row(partial(cupy.einsum, optimize=True), expr, operands.cupy)
    # Only the environment at import, or this module, chooses what cupy.einsum calls.
    accelerators = cupy._core._accelerator
    before = accelerators.get_routine_accelerators()
    accelerators.set_routine_accelerators(["cutensor", "cub"] if with_cutensor else ["cub"])
    try:
        yield Contender(
            call,
            lambda results: cupy.cuda.get_current_stream().synchronize(),
            cupy.asarray,
        )
    finally:
        accelerators.set_routine_accelerators(before)


@contextmanager
def _jax(compiled: Any, details: Mapping[str, str], operands: Operands) -> Iterator[Contender]:
    device = operands.backend.device
    jax, place = open_jax(device)
    if on_gpu := _runs_on_gpu(device):
        arrays = [jax.numpy.from_dlpack(array) for array in operands.cupy.values()]
    else:
        arrays = jax.device_put(list(operands.numpy.values()), place)
    yield Contender(
        partial(compiled, *arrays, *jax.device_put(list(operands.scalars.values()), place)),
        jax.block_until_ready,
        import_peer("cupy").from_dlpack if on_gpu else np.asarray,
        details,
    )


def _compile_for_jax(spec: Spec, device: Device, equivalents: Equivalents) -> ContenderFactory:
    jax, place = open_jax(device)
    expr = spec.expr
    inputs = {one.name: one for one in (*expr.arrays.values(), *expr.scalars)}

    def positional(*values: Any) -> Sequence[Any]:
        arguments = dict(zip(inputs, values, strict=True))
        if isinstance(expr, Program):
            return equivalents.function(spec, "jax", JaxDialect(jax.numpy))(arguments)
        return _row_by_row(jax.numpy.einsum, expr, arguments)()

    sharding = jax.sharding.SingleDeviceSharding(place)
    shapes = [
        jax.ShapeDtypeStruct(resolve_shape(one.shape, spec.sizes), one.dtype, sharding=sharding)
        for one in inputs.values()
    ]
    with jax.default_matmul_precision("highest"):
        compiled = jax.jit(positional).lower(*shapes).compile()
    # On a CPU the system would end the process, rather than refuse the memory.
    if device.kind == "cpu":
        needed = compiled.memory_analysis().temp_size_in_bytes
        if needed > device.limits.memory_bytes:
            raise NotImplementedError(f"its intermediates take {needed / 1e9:.0f} GB")
    return partial(_jax, compiled, equivalents.describe(spec, "jax"))


def open_jax(device: Device) -> tuple[Any, Any]:
    """Return the module, and its name for the device."""
    jax = import_peer("jax")
    jax.config.update("jax_enable_x64", True)
    if not _runs_on_gpu(device):
        return jax, jax.devices("cpu")[0]
    try:
        return jax, jax.devices("gpu")[(cuda_twin(device) or device).index]
    except RuntimeError as error:
        raise NotImplementedError("this JAX has no CUDA") from error


PEERS: Mapping[str, Callable[[Spec, Device, Equivalents], ContenderFactory]] = {
    "numpy": lambda *_: _numpy,
    "torch": lambda spec, device, equivalents: partial(_torch, spec, equivalents),
    "cupy": lambda *_: _cupy,
    "jax": _compile_for_jax,
    "cutensor": lambda *_: _cutensor,
}


def import_peer(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except (ImportError, OSError, RuntimeError) as error:  # the last two for a missing library
        raise NotImplementedError(f"{module} is not installed, or cannot load") from error


def _runs_on_gpu(device: Device) -> bool:
    if device.kind == "gpu" and cuda_twin(device) is None:
        raise NotImplementedError("it cannot use a GPU without CUDA")
    return device.kind == "gpu"


def _subscripts(expr: BatchedEinsum) -> str:
    """Prefer the user's own subscripts, since a library's layout may follow the alphabet."""
    return expr.subscripts if expr.subscripts.isascii() else equation(expr.inputs, expr.output)


def _row_by_row(einsum: Any, expr: BatchedEinsum, arrays: Mapping[str, Any]) -> _PeerCall:
    subscripts, rows = _subscripts(expr), _rows(expr, arrays)
    return lambda: [einsum(subscripts, *row) for row in rows]


def _rows(expr: BatchedEinsum, arrays: Mapping[str, Any]) -> list[list[Any]]:
    return [[arrays[array.name] for array in row] for row in expr.rows]
