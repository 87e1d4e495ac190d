"""The order of a result's axes in memory, for a caller that takes any."""

import math
from collections.abc import Mapping, Sequence

from feinsum.expr import Indices

_LARGE_SIDE = 128
"""Matrices of this size repay transposes that bring a stride-1 batch index to the front."""


def easiest_order(
    inputs: Sequence[Indices], output: Indices, extents: Mapping[str, int]
) -> Indices:
    """Order `output` so that writing it takes no transpose, given the operands' orders in memory.

    Chains keep the order that was asked for, as their intermediates can be laid out to suit it.
    """

    def entries(indices: Sequence[str]) -> int:
        return math.prod(extents[index] for index in indices)

    def as_in(operand: Indices, indices: Sequence[str]) -> Indices:
        return tuple(sorted(indices, key=lambda i: operand.index(i) if i in operand else -1))

    largest = max(inputs, key=entries)
    if set(output) <= set(largest):
        return as_in(largest, output)
    if len(inputs) != 2 or not (summed := set(inputs[0]) & set(inputs[1]) - set(output)):
        return output
    batch = as_in(largest, [index for index in output if all(index in one for one in inputs)])
    rows, columns = (
        as_in(one, [i for i in output if i in one and i not in batch]) for one in inputs
    )
    if largest[-1] in batch and min(map(entries, (rows, columns, [*summed]))) < _LARGE_SIDE:
        return (*rows, *columns, *batch)
    return (*batch, *columns, *rows) if output[-1] in rows else (*batch, *rows, *columns)
