"""Other libraries' arrays, such as JAX's: views of them go in, and their own kind comes out."""

import sys
import threading
from collections import deque
from collections.abc import Sequence
from numbers import Number
from typing import Any

import numpy as np

from feinsum.backends import find_device
from feinsum.errors import ArgumentError, ArgumentTypeError, FeinsumError
from feinsum.expr.dtypes import is_bfloat16
from feinsum.runtime.arrays import check_unfollowed, is_foreign

OLDEST_JAX = (0, 6, 1)
"""This release brought `buffer_callback`, which the adapter needs."""

_CPU, _CUDA = 1, 2

_in_use: deque[tuple[Any, Sequence[Any]]] = deque()
"""`_in_use` holds arrays that a GPU may still be reading, each with an event that follows that."""
_in_use_lock = threading.Lock()


class Borrowed:
    """This holds a call's arrays, with a view in place of each foreign one."""

    def __init__(self, arrays: Sequence[Any], has_out: bool) -> None:
        foreign = [array for array in arrays if is_foreign(type(array))]
        for array in foreign:
            check_unfollowed("an array", array)
        self._first = foreign[0]
        if has_out:
            raise ArgumentError(
                f"out cannot be used with a {type(self._first).__name__}, which may be immutable"
            )
        self.arrays = [_view(array) if is_foreign(type(array)) else array for array in arrays]

    def give_back(self, result: Any) -> Any:
        """Hand `result` to the first foreign array's library, if that can import arrays."""
        if isinstance(result, np.ndarray | np.generic):
            # DLPack may refuse a read-only view.
            return self._export(np.require(result, requirements="W"))
        with result.device:  # CuPy has the consumer wait for the current device's stream
            _keep_until_read(self.arrays)
            return self._export(result)

    def _export(self, result: Any) -> Any:
        if hasattr(self._first, "__array_namespace__"):
            library = self._first.__array_namespace__()
        else:
            library = sys.modules[type(self._first).__module__.partition(".")[0]]
        if not hasattr(library, "from_dlpack"):
            return result
        if isinstance(result, np.ndarray) and is_bfloat16(result.dtype):
            return library.asarray(result, device=self._first.device)
        return library.from_dlpack(result)


def suit_jax_adapter(operands: Sequence[Any]) -> bool:
    """Tell whether they are all numbers, or arrays of a JAX that is new enough."""
    jax = sys.modules.get("jax")
    if jax is None or jax.__version_info__ < OLDEST_JAX:
        return False
    return all(isinstance(operand, jax.Array | Number) for operand in operands)


def _view(array: Any) -> Any:
    try:
        return _import(array)
    except FeinsumError:
        raise
    except (BufferError, RuntimeError, TypeError) as error:  # libraries differ in how they refuse
        raise ArgumentTypeError(
            f"a {type(array).__name__} cannot be shared through DLPack: {error}"
        ) from error


def _import(array: Any) -> Any:
    device_type, index = array.__dlpack_device__()
    if device_type == _CUDA:
        find_device(f"cuda:{index}")  # which says what to install
        import cupy

        with cupy.cuda.Device(index):
            return cupy.from_dlpack(array)  # which puts the current stream after the producer's
    if device_type != _CPU:
        raise ArgumentError(f"a {type(array).__name__} must be on the CPU or a CUDA device")
    if str(getattr(array, "dtype", "")) == "bfloat16":  # which NumPy's DLPack lacks
        return np.asarray(array)
    return np.from_dlpack(array)


def _keep_until_read(arrays: Sequence[Any]) -> None:
    """Their library knows nothing of our stream, and would reuse their memory at once."""
    import cupy

    with _in_use_lock:
        while _in_use and _in_use[0][0].done:
            _in_use.popleft()
        _in_use.append((cupy.cuda.get_current_stream().record(), arrays))
