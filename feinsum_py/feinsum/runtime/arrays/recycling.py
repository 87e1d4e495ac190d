"""A call that is repeated takes the memory of large NumPy results that have been dropped.

The system clears each new page at its first use, which can take longer than the kernel.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feinsum.runtime.arrays.layout import Layout, MemoryOrder

_FEWEST_BYTES = 2**20
_MOST_IDLE_BYTES = 2**29
_ALIGNMENT = 64
"""No vector then straddles two cache lines, if the rows are whole vectors."""

_Block = NDArray[np.uint8]


class _Pool:
    """It takes no lock, since a block may come back in any thread and at any moment."""

    def __init__(self) -> None:
        self._idle: dict[int, _Block] = {}
        """These are by their `id`, the longest idle first."""

    def take(self, nbytes: int) -> _Block:
        for key, block in reversed(self._idle.copy().items()):
            if block.size == nbytes and self._idle.pop(key, None) is not None:
                return block
        try:
            return _aligned(nbytes)
        except MemoryError:
            self._idle.clear()
            return _aligned(nbytes)

    def give_back(self, block: _Block) -> None:
        self._idle[id(block)] = block
        room = _MOST_IDLE_BYTES
        for key, idle in reversed(self._idle.copy().items()):
            if (room := room - idle.size) < 0:
                self._idle.pop(key, None)


class _Loan:
    """A loan is the base of an array, so it ends with the last view of that memory."""

    def __init__(self, pool: _Pool, block: _Block) -> None:
        self._pool, self._block = pool, block
        self.__array_interface__ = block.__array_interface__

    def __del__(self) -> None:
        self._pool.give_back(self._block)


_POOL = _Pool()


def recycling_allocator(layout: Layout) -> Callable[[], NDArray[Any]]:
    """The first array is an ordinary one, so a call that is made once holds nothing back."""
    order: MemoryOrder = "C" if layout.is_contiguous() else "F"
    new = partial(np.empty, layout.shape, layout.dtype, order)
    if layout.dtype.hasobject or not _FEWEST_BYTES <= layout.nbytes <= _MOST_IDLE_BYTES:
        return new

    def borrowed() -> NDArray[Any]:
        memory = np.asarray(_Loan(_POOL, _POOL.take(layout.nbytes)))
        return np.ndarray(layout.shape, layout.dtype, memory, order=order)

    makers: Iterator[Callable[[], NDArray[Any]]] = chain([new], repeat(borrowed))
    return lambda: next(makers)()


def _aligned(nbytes: int) -> _Block:
    memory = np.empty(nbytes + _ALIGNMENT, np.uint8)
    return memory[-memory.ctypes.data % _ALIGNMENT :][:nbytes]
