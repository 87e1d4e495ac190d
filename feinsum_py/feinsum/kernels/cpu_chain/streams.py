"""This finds the cache lines of global memory that one tile of a chain needs."""

import math
from collections.abc import Iterator

from feinsum.expr import Array, Extent
from feinsum.expr.program import Access, Gather, Program
from feinsum.expr.program.formulas import free_extents, used_indices
from feinsum.kernels.cpu.schedule import LINE_BYTES
from feinsum.kernels.cpu_chain.schedule import PickedRows, StreamedArray
from feinsum.kernels.pieces.arrays import ProgramArrays


def streamed_arrays(
    arrays: ProgramArrays, factorised: Program, long: Extent, tile: int
) -> Iterator[StreamedArray]:
    """Index arrays come first. Arrays of which only a small part is read are left out."""
    chain = arrays.program
    in_memory = (one for one in arrays.tensors if one in chain.results or one.name in chain.arrays)
    for array in dict.fromkeys((*chain.index_arrays, *in_memory)):
        if long in array.shape and _share_used(array, factorised) > 0.5:
            axis = array.shape.index(long)
            outer, inner = tuple(map(int, array.shape[:axis])), array.shape[axis + 1 :]
            run_bytes = tile * math.prod(map(int, inner)) * array.dtype.itemsize
            yield StreamedArray(array, outer, run_bytes, len(inner))


def _share_used(array: Array, program: Program) -> float:
    if array in program.results:
        return 1.0
    read = (node for one in program.readers[array] for node in one.every_node)
    every = (node for node in read if isinstance(node, Access) and node.array == array)
    slices = {
        tuple((axis, s) for axis, s in enumerate(access.subscripts) if isinstance(s, int))
        for access in every
    }
    return sum(1 / math.prod(int(array.shape[axis]) for axis, _ in one) for one in slices)


def picked_rows(factorised: Program, long: Extent, tile: int) -> Iterator[PickedRows]:
    """List the gathers and scatters with an index array along the elements, unless they nest."""
    for gather in factorised.gathers:
        picks = (one for one in gather.positions if isinstance(one, Access))
        is_nested = any(isinstance(one, Gather) for one in gather.positions)
        if is_nested or not any(long in one.array.shape for one in picks):
            continue
        extents = free_extents(gather)
        samples = {i: range(tile if n == long else int(n)) for i, n in extents.items()}
        element = next(index for index, extent in extents.items() if extent == long)
        for index in used_indices(gather.positions[-1])[-1:]:
            if index != element:  # the last entry of a row is the likeliest to be new
                step, end = LINE_BYTES // gather.dtype.itemsize, len(samples[index])
                samples[index] = range((end - 1) % step, end, step)
        yield PickedRows(gather, element, samples)
