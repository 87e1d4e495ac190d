"""Which results to check: for each output index, a subset of its values."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import opt_einsum
from numpy.typing import NDArray

from feinsum.expr import BatchedEinsum, Indices, Sizes, resolve_shape
from feinsum.expr.limits import MAX_EXTENT
from feinsum.tuning.verification.data import PERIOD

Selection: TypeAlias = Mapping[str, NDArray[np.int64]]
"""A selection has some values of each index, and stands for all their combinations."""

# Costs are in FLOPs of extended precision, and the whole is some tens of milliseconds.
_AFFORDABLE = 1e7
_COST_OF_OPERAND_ENTRY = 12
_COST_OF_RESULT = 150
"""A result costs much, as it is fetched and compared again for every candidate."""
FEWEST_VALUES = 3
_MOST_CORNERS = 2**15
"""The fewest values of each axis may make so many results."""


def extents_of(expr: BatchedEinsum, sizes: Sizes) -> dict[str, int]:
    return dict(zip(expr.extents, resolve_shape(expr.extents.values(), sizes), strict=True))


def choose_sample(expr: BatchedEinsum, sizes: Sizes, mirrored: bool = False) -> Selection:
    """Choose as many results as the host can compute quickly, with both ends of every axis.

    With too many axes for that, the first ones are pinned at their ends; if `mirrored`, the last
    ones at their starts.
    """
    extents = extents_of(expr, sizes)
    pinned = pinned_indices(expr, sizes, mirrored)
    counts = {i: 1 if i in pinned else min(extent, PERIOD) for i, extent in extents.items()}
    fewest = counts | {index: min(counts[index], FEWEST_VALUES) for index in expr.output}
    affordable = max(_AFFORDABLE, 1.2 * _cost(expr, fewest))
    while _cost(expr, counts) > affordable:
        longest = max(expr.output, key=counts.__getitem__)
        counts[longest] = max(counts[longest] // 2, FEWEST_VALUES)
    rng = np.random.default_rng(0)
    return {
        index: np.array([0 if mirrored else extents[index] - 1])
        if index in pinned
        else spread(extents[index], counts[index], rng)
        for index in expr.output
    }


def pinned_indices(expr: BatchedEinsum, sizes: Sizes, mirrored: bool = False) -> Indices:
    """Return the output's indices of which a sample can afford only one value."""
    extents, results = extents_of(expr, sizes), 1
    last_first = expr.output if mirrored else expr.output[::-1]
    for number, index in enumerate(last_first):
        results *= min(extents[index], FEWEST_VALUES)
        if results > _MOST_CORNERS:
            return last_first[number:]
    return ()


def spread(extent: int, count: int, rng: np.random.Generator) -> NDArray[np.int64]:
    if count == extent:
        return np.arange(extent)
    end = max(1, count // 4)
    middle = end + rng.choice(extent - 2 * end, count - 2 * end, replace=False)
    return np.concatenate([np.arange(end), np.sort(middle), np.arange(extent - end, extent)])


def _cost(expr: BatchedEinsum, counts: Mapping[str, int]) -> float:
    shapes = [tuple(counts[index] for index in indices) for indices in expr.inputs]
    _, path = opt_einsum.contract_path(equation(expr.inputs, expr.output), *shapes, shapes=True)
    entries = sum(map(math.prod, shapes))
    results = math.prod(counts[index] for index in expr.output)
    per_row = float(path.opt_cost) + _COST_OF_OPERAND_ENTRY * entries + _COST_OF_RESULT * results
    return len(expr.rows) * per_row


def equation(inputs: tuple[Indices, ...], output: Indices) -> str:
    """Return subscripts in opt_einsum's own symbols, whatever the indices are called."""
    names = dict.fromkeys(index for indices in inputs for index in indices)
    symbols = {index: opt_einsum.get_symbol(k) for k, index in enumerate(names)}
    *operands, result = ("".join(map(symbols.__getitem__, term)) for term in (*inputs, output))
    return ",".join(operands) + "->" + result


def flat_positions(
    indices: Indices, extents: Mapping[str, int], selection: Selection, period: int = MAX_EXTENT
) -> NDArray[Any]:
    """Return where `selection` lies in a C-ordered array, with one axis for each distinct index.

    Positions are within a few periods of the start, and right modulo `period`.
    """
    strides = dict.fromkeys(indices, 0)
    for axis, index in enumerate(indices):
        strides[index] += math.prod(extents[later] for later in indices[axis + 1 :])
    positions = np.zeros((), np.int64)
    for index, stride in strides.items():
        positions = np.add.outer(positions, selection[index] * stride % period)
    return positions
