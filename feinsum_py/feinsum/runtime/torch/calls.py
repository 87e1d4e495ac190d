"""One call of a kernel, as names, numbers and sizes beside the tensors that PyTorch follows."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

import torch

from feinsum.errors import ArgumentError
from feinsum.expr import Array
from feinsum.runtime.arrays.torch import torch_dtype
from feinsum.runtime.relatives import Relatives


class TensorCall(NamedTuple):
    relatives: Relatives
    names: tuple[str, ...]
    """These are the names of the tensors."""
    others: Mapping[str, Any]
    sizes: Mapping[str, Any]
    """They may be symbolic."""
    device: Any
    """This is where the results go."""

    def arguments(self, tensors: Sequence[Any]) -> dict[str, Any]:
        return {**self.others, **dict(zip(self.names, tensors, strict=True))}

    def by_result(self, values: Sequence[Any]) -> dict[str, Any]:
        return dict(zip((one.name for one in self.relatives.program.results), values, strict=True))

    def run(self, tensors: Sequence[Any]) -> tuple[Any, ...]:
        """Compute the results, unseen by PyTorch. Numbers alone would give NumPy's arrays."""
        has_arrays = any(name not in self.relatives.scalars for name in self.names)
        out = None if has_arrays else self.empty_results()
        return tuple(self.relatives.run(self.arguments(tensors), self.sizes, out))

    def empty_results(self) -> tuple[Any, ...]:
        return tuple(self.new(torch.empty, result) for result in self.relatives.program.results)

    def new(self, make: Any, array: Array) -> Any:
        shape = [self.sizes[n] if isinstance(n, str) else n for n in array.shape]
        return make(shape, dtype=torch_dtype(array.dtype), device=self.device)


def split_call(
    relatives: Relatives, arguments: Mapping[str, Any], sizes: Mapping[str, Any], device: Any = None
) -> tuple[TensorCall, list[Any]]:
    """Read the sizes off the arguments, and keep those of them that the kernel needs."""
    given = relatives.signature.checked(arguments)
    sizes = {**sizes, **relatives.bound_sizes}
    needed = {name: value for name, value in given.items() if name in relatives.needed}
    for name, value in (needed | given).items():
        if (array := relatives.program.inputs.get(name)) and array.shape:
            _measure(array, getattr(value, "shape", None), sizes)
    relatives.signature.require_sizes(sizes)
    tensors = {name: value for name, value in needed.items() if isinstance(value, torch.Tensor)}
    others = {name: value for name, value in needed.items() if name not in tensors}
    # A backward pass reads these later, and an array of no axes may have changed by then.
    others |= {name: copy(value) for name, value in others.items() if name in relatives.scalars}
    arrays = (value for name, value in tensors.items() if name not in relatives.scalars)
    every = (*arrays, *relatives.bound.values(), *given.values())
    device = device or next(one.device for one in every if isinstance(one, torch.Tensor))
    # To read a scalar back would make the host wait, but a record is worth more than that.
    on_gpu = tuple(name for name, x in tensors.items() if name in relatives.scalars and x.is_cuda)
    if on_gpu and device.type == "cuda" and not relatives.is_tuned:
        tensors |= {
            name: as_array(tensors[name], relatives.scalars[name], device) for name in on_gpu
        }
        relatives = relatives.with_scalars_in_memory(on_gpu)
    return TensorCall(relatives, tuple(tensors), others, sizes, device), list(tensors.values())


def as_array(tensor: Any, scalar: Array, device: Any) -> Any:
    """Give the values of a scalar, which may come in any dtype and on any device, their own."""
    dtype = torch_dtype(scalar.dtype)
    if not torch.can_cast(tensor.dtype, dtype):
        raise ArgumentError(f"{scalar.name} is {scalar.dtype}, and cannot be a {tensor.dtype}")
    return tensor.to(device, dtype)


def _measure(array: Array, shape: Sequence[Any] | None, sizes: dict[str, Any]) -> None:
    """The kernel checks the rest when it runs, which spares a tracer the guards."""
    if shape is None:
        return
    if len(shape) != len(array.shape):
        wanted = ", ".join(map(str, array.shape))
        raise ArgumentError(f"{array.name} must have shape ({wanted}), not {tuple(shape)}")
    for extent, length in zip(array.shape, shape, strict=True):
        if isinstance(extent, str):
            sizes.setdefault(extent, length)
