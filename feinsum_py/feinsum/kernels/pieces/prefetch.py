"""A block asks the cache for its elements of the inputs that it will load directly."""

import math
from collections.abc import Iterable
from itertools import product

from feinsum.codegen.indexing import Expression, ceil_div, less
from feinsum.codegen.memory import ProgramMemory
from feinsum.expr import Array
from feinsum.kernels.pieces.access import LINE_BYTES

_MOST_SLICES = 16


def prefetch_tiles(
    memory: ProgramMemory, arrays: Iterable[Array], first: Expression, length: Expression
) -> None:
    """The block's tile begins at the element `first`, and has `length` of them."""
    builder = memory.builder
    (long,), tile = builder.grid.work, builder.grid.per_block
    for array in arrays:
        axis = array.shape.index(long)
        outer, inner = ([*map(int, part)] for part in (array.shape[:axis], array.shape[axis + 1 :]))
        nbytes = math.prod(inner) * array.dtype.itemsize
        if math.prod(outer) > _MOST_SLICES:
            continue
        with builder.loop("turn", ceil_div(tile * nbytes, LINE_BYTES * builder.threads)) as turn:
            offset = (turn * builder.threads + builder.thread) * LINE_BYTES
            with builder.when(less(offset, length * nbytes)):
                for at in product(*map(range, outer)):
                    start = memory.array(array)[[*at, first, *[0] * len(inner)]]
                    builder.call("prefetch_line", (), start, offset)
