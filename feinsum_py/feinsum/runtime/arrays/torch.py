"""PyTorch tensors: used in place, with PyTorch's allocator and on its current stream."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import methodcaller
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch._C import _functorch
from torch.autograd import forward_ad

from feinsum.backends import BoundRecipe, Buffer, DeviceLike, ScalarValue
from feinsum.errors import ArgumentError, ArgumentTypeError
from feinsum.expr import Dtype
from feinsum.expr.dtypes import is_bfloat16, parse_dtype
from feinsum.runtime.arrays.cuda import CudaArrays
from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.arrays.kind import (
    ArrayKind,
    Description,
    FixedLauncher,
    FollowedError,
    Launcher,
    Matcher,
    matches_nothing,
)
from feinsum.runtime.arrays.layout import Layout

_PLAIN_TYPES = (torch.Tensor, torch.nn.Parameter)
# What torch.compile's own code checks and allocates with. It is private, so it may be missing.
_COMPILED: Any = getattr(getattr(torch._C, "_dynamo", None), "guards", None)
_NOTES_MANY_AT_ONCE = torch.__version__ >= "2.5"


def describe(tensor: Any) -> Description:
    if lost := what_a_kernel_loses(tensor):  # whose lengths may be symbols, which are no keys
        raise FollowedError(f"a tensor {lost}")
    try:
        return (
            type(tensor),
            tensor.shape,
            tensor.stride(),
            tensor.dtype,
            tensor.is_conj() or tensor.is_neg() or tensor._is_zerotensor(),
            tensor.layout,
            tensor.device,
        )
    except RuntimeError as error:
        raise ArgumentTypeError(f"a tensor must be dense, not sparse or nested ({error})") from None


def what_a_kernel_loses(tensor: Any) -> str | None:
    """Say why the tensor cannot go to a kernel unseen by PyTorch, if there is a reason."""
    if _functorch.is_legacy_batchedtensor(tensor) or _functorch.is_batchedtensor(tensor):
        return "is batched by vmap"
    if tensor.requires_grad and torch.is_grad_enabled():
        return "requires a gradient"
    if _is_differentiating_transform():
        return "is under a transformation of torch.func"
    if forward_ad._current_level >= 0 and _has_tangent(tensor):
        return "has a tangent"
    if _is_recorded():
        return "is being traced"
    if tensor.is_meta or _functorch.is_functorch_wrapped_tensor(tensor):
        return "has no memory of its own"
    return None


def _has_tangent(tensor: Any) -> bool:
    """Below autograd, as within an operator, tangents are seen to and PyTorch forbids asking."""
    key = torch._C.DispatchKey.AutogradFunctionality
    if tensor.is_inference() or torch._C._dispatch_tls_is_dispatch_key_excluded(key):
        return False
    return forward_ad.unpack_dual(tensor).tangent is not None


def _is_differentiating_transform() -> bool:
    """Under any transform but vmap, even new tensors are wrappers without memory."""
    return torch._C._are_functorch_transforms_active() and any(
        level.key().name != "Vmap" for level in _functorch.get_interpreter_stack() or ()
    )


def _is_recorded() -> bool:
    """Tell whether `torch.jit.trace`, `make_fx` or fake tensors are at work."""
    return bool(
        torch._C._is_tracing()
        or torch._C._get_dispatch_mode(torch._C._TorchDispatchModeKey.PROXY)
        or torch._C._get_dispatch_mode(torch._C._TorchDispatchModeKey.FAKE)
        or torch._C._dispatch_tls_is_dispatch_key_included(torch._C.DispatchKey.PreDispatch)
    )


def matcher_of(examples: Sequence[Any]) -> Matcher:
    """A guard compares types, dispatch keys, dtypes, devices, shapes, strides and requires_grad.

    The keys tell whether PyTorch transforms, but not how, nor of a tangent or a dispatch mode.
    """
    count_modes = torch._C._len_torch_dispatch_stack
    if count_modes() or torch._C._are_functorch_transforms_active():
        return matches_nothing
    if not (hasattr(_COMPILED, "TensorGuards") and _can_be_guarded(examples)):
        return matches_nothing
    check = _COMPILED.TensorGuards(
        *examples,
        dynamic_dims_sizes=[list(example.shape) for example in examples],
        dynamic_dims_strides=[list(example.stride()) for example in examples],
    ).check
    count, grad_mode = len(examples), torch.is_grad_enabled()
    ignores_mode = not any(example.requires_grad for example in examples)
    return lambda tensors: (
        len(tensors) == count
        and forward_ad._current_level < 0
        and not count_modes()
        and _can_be_guarded(tensors)
        and check(*tensors)
        and (ignores_mode or torch.is_grad_enabled() == grad_mode)
    )


def _can_be_guarded(values: Sequence[Any]) -> bool:
    """A guard ends the process if it is shown a nested tensor."""
    for value in values:  # noqa: SIM110, as a generator is slower
        if type(value) not in _PLAIN_TYPES or value.is_nested:
            return False
    return True


def kind_of(description: Description) -> type[ArrayKind]:
    tensor_type, *_, layout, device = description
    if layout != torch.strided:
        raise ArgumentTypeError(f"a tensor must be dense, not {layout}")
    if tensor_type.__torch_dispatch__ is not torch.Tensor.__torch_dispatch__:
        raise ArgumentTypeError(f"a {tensor_type.__name__} has no memory that a kernel can read")
    if device.type not in ("cpu", "cuda"):
        raise ArgumentError(f"a tensor must be on the CPU or a CUDA device, not on {device}")
    return HostTensors if device.type == "cpu" else CudaTensors


@cache
def numpy_dtype(dtype: Any) -> Dtype:
    return parse_dtype(str(dtype).removeprefix("torch."))


@cache
def torch_dtype(dtype: Dtype) -> Any:
    return getattr(torch, dtype.name)


def _in_torch_terms(layout: Layout) -> tuple[tuple[int, ...], tuple[int, ...], Any]:
    itemsize = layout.dtype.itemsize
    strides = tuple([int(stride) // itemsize for stride in layout.strides])
    return tuple(map(int, layout.shape)), strides, torch_dtype(layout.dtype)


class _Tensors(ArrayKind):
    library = "PyTorch"

    @classmethod
    def layout(cls, description: Description) -> Layout:
        shape, strides, dtype, is_lazy = description[1:5]
        in_bytes = tuple(map(dtype.itemsize.__mul__, strides))
        return Layout(tuple(shape), in_bytes, numpy_dtype(dtype), is_plain=not is_lazy)

    @classmethod
    def view(cls, array: Any, shape: tuple[int, ...], strides: tuple[int, ...]) -> Any:
        return array.as_strided(shape, [stride // array.itemsize for stride in strides])

    @classmethod
    def viewer(
        cls, shape: tuple[int, ...], strides: tuple[int, ...], dtype: Dtype
    ) -> Callable[[Any], Any]:
        return methodcaller("as_strided", shape, [stride // dtype.itemsize for stride in strides])

    @classmethod
    def assign(cls, target: Any, source: Any) -> None:
        target.copy_(source)

    @classmethod
    def scalar_beside(cls, array: Any, value: NDArray[Any]) -> Any:
        dtype = torch_dtype(parse_dtype(value.dtype))
        return torch.full((), value.item(), dtype=dtype, device=array.device)

    @classmethod
    def note_written(cls, outputs: Sequence[Any]) -> None:
        """Autograd may have saved their old values."""
        if _NOTES_MANY_AT_ONCE:
            torch._C._increment_version(outputs)
            return
        for output in outputs:
            if not output.is_inference():
                torch.autograd.graph.increment_version(output)

    def addresses(self, arrays: Sequence[Any]) -> list[int]:
        return list(map(torch.Tensor.data_ptr, arrays))

    def _allocator_on(self, device: str, layout: Layout) -> Callable[[], Any]:
        shape, strides, dtype = _in_torch_terms(layout)
        return partial(
            torch.empty_strided, shape, strides, dtype=dtype, device=torch.device(device)
        )


class HostTensors(_Tensors, HostArrays):
    @classmethod
    def to_numpy(cls, array: Any) -> NDArray[Any]:
        tensor = array.clone() if array._is_zerotensor() else array.resolve_neg()
        if tensor.dtype == torch.bfloat16:
            return np.asarray(tensor.view(torch.int16).numpy()).view(parse_dtype("bfloat16"))
        return np.asarray(tensor.numpy(force=True))

    @classmethod
    def from_numpy(cls, array: NDArray[Any]) -> Any:
        if is_bfloat16(array.dtype):
            return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
        return torch.from_numpy(array)

    def allocator(self, layout: Layout) -> Callable[[], Any]:
        return self._allocator_on("cpu", layout)


class CudaTensors(_Tensors, CudaArrays):
    takes_any_rank = True
    address_of = torch.Tensor.data_ptr

    @classmethod
    def place(cls, description: Description) -> DeviceLike:
        return str(description[-1])

    @classmethod
    def multiply(cls, a: Any, b: Any, out: Any) -> None:
        torch.mul(a, b, out=out)

    @classmethod
    def add_up(cls, array: Any, axes: tuple[int, ...], out: Any) -> None:
        torch.sum(array, axes, dtype=out.dtype, out=out)

    @property
    def stream(self) -> Callable[[], int]:
        """The public torch.cuda.current_stream takes longer than a launch."""
        return partial(torch._C._cuda_getCurrentRawStream, self.backend.device.index)

    def allocator(self, layout: Layout) -> Callable[[], Any]:
        if not hasattr(_COMPILED, "_empty_strided_cuda"):
            return self._allocator_on(str(self.backend.device), layout)
        on_current_device = partial(_COMPILED._empty_strided_cuda, *_in_torch_terms(layout))
        index, current_device = self.backend.device.index, torch._C._cuda_getDevice

        def allocate() -> Any:
            if current_device() == index:
                return on_current_device()
            with torch.cuda.device(index):
                return on_current_device()

        return allocate

    def launcher(self, recipe: BoundRecipe, layouts: Sequence[Layout], inputs: int) -> Launcher:
        stream, enqueue, byte = self.stream, recipe.enqueue, np.dtype(np.uint8)
        if not recipe.scratch_bytes:
            return lambda arrays, addresses, scalars: enqueue(addresses, stream(), scalars)
        allocate = self.allocator_of_all([Layout.dense((n,), byte) for n in recipe.scratch_bytes])

        def launch(arrays: list[Any], addresses: list[int], scalars: Sequence[ScalarValue]) -> None:
            scratch = allocate()  # in a capture, the graph's own
            enqueue(addresses + self.addresses(scratch), stream(), scalars)

        return launch

    def fixed_launcher(
        self, recipe: BoundRecipe, launch: Launcher, addresses: list[int]
    ) -> FixedLauncher:
        if recipe.scratch_bytes:
            return super().fixed_launcher(recipe, launch, addresses)
        stream, packed = self.stream, recipe.packed(addresses)
        return lambda arrays, scalars: packed(stream(), scalars)

    def wait(self) -> None:
        torch.cuda.current_stream(self.backend.device.index).synchronize()

    def buffer(self, array: Any, nbytes: int) -> Buffer:
        import cupy

        if not nbytes:
            return self.backend.allocate(0)
        index = self.backend.device.index
        self.wait()
        owner = array.untyped_storage()  # which the tensor may later give up
        memory = cupy.cuda.UnownedMemory(array.data_ptr(), nbytes, owner, index)
        return cupy.ndarray(nbytes, np.uint8, cupy.cuda.MemoryPointer(memory, 0))
