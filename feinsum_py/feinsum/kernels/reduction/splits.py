"""This adds up the parts of a sum that was split between blocks.

A second kernel does it rather than atomic additions, whose order would change from run to run.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from feinsum.codegen.emit import Emitted, assemble
from feinsum.codegen.wiring import wiring_of
from feinsum.device import Device
from feinsum.expr import Array, BatchedEinsum, Dtype, Sizes
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.boxes import BoxSchedule
from feinsum.kernels.pieces.occupancy import HEADROOMS
from feinsum.kernels.pieces.rows import RowGroups
from feinsum.kernels.reduction.kernel import generate_launch
from feinsum.kernels.reduction.planning import plan_schedule
from feinsum.plan import arithmetic_dtype, concrete_extents
from feinsum.recipe import Argument, Code, Scratch

_Boxes = TypeVar("_Boxes", bound=BoxSchedule)

_SPLIT = "#"
"""This is not a letter, so no index of the user's has this name."""
_THREADS = 256
_PARTS_PER_THREAD = 8


def generate_with_splits(
    generate_launch: Callable[[_Boxes, RowGroups, Device], Emitted],
    schedule: _Boxes,
    expr: BatchedEinsum,
    sizes: Sizes,
    device: Device,
) -> Code:
    """Generate a schedule's launches, and those that add up their partial sums, if any."""
    kernels = schedule.written_groups.emit_launches(
        device.limits, lambda groups: generate_launch(schedule, groups, device)
    )
    return with_adders(kernels, schedule.tiling.splits, expr, sizes, device)


def with_adders(
    kernels: list[Emitted], splits: int, expr: BatchedEinsum, sizes: Sizes, device: Device
) -> Code:
    """Follow kernels that leave each row's partial sums in scratch by those that add them up."""
    if splits == 1:
        return assemble(kernels)
    shape = (splits, *expr.output_shape)
    scratch = [Scratch(shape, arithmetic_dtype(dtype).itemsize) for dtype in expr.output_dtypes]
    rows: defaultdict[Dtype, list[int]] = defaultdict(list)
    for row, dtype in enumerate(expr.output_dtypes):
        rows[dtype].append(row)
    adders = [one for item in rows.items() for one in _adders(expr, splits, *item, sizes, device)]
    return assemble([*kernels, *adders], scratch)


def _adders(
    expr: BatchedEinsum, splits: int, dtype: Dtype, rows: list[int], sizes: Sizes, device: Device
) -> list[Emitted]:
    order = (_SPLIT, *expr.output)
    parts = Array("parts", (splits, *expr.output_shape), _partial_dtype(dtype))
    template = BatchedEinsum((order,), expr.output, ((parts,),), expr.semiring)
    bindings = tuple((Argument("scratch", row), Argument("output", row)) for row in rows)
    groups = RowGroups(template, bindings, wiring_of(expr), ((expr.output_shape, dtype),))

    threads = min(_THREADS, device.limits.threads_per_block) if device.limits.lanes > 1 else 1
    block = min(splits, _PARTS_PER_THREAD)
    across = min(threads, 2 ** int(math.log2(max(1, splits / block / 2))))
    params = {
        f"threads_{_SPLIT}": across,
        f"block_{_SPLIT}": block,
        "fill": 0,
        "waves": 4,
        "headroom": HEADROOMS[-2],
    }
    threads //= across
    for index in reversed(expr.output):
        along = max(1, min(threads, concrete_extents(template, sizes)[index]))
        params |= {f"threads_{index}": along, f"block_{index}": 1}
        threads //= along
    schedule = plan_schedule(groups, order, ParameterReader(params), sizes, device)
    kernels = groups.emit_launches(
        device.limits, lambda one: generate_launch(schedule, one, device)
    )
    return [_in_terms_of(expr, template, kernel) for kernel in kernels]


def _partial_dtype(dtype: Dtype) -> Dtype:
    """Choose words for partial results that compare as the results do."""
    words = arithmetic_dtype(dtype)
    return np.dtype(f"i{words.itemsize}") if dtype.kind == "i" else words


def _in_terms_of(expr: BatchedEinsum, template: BatchedEinsum, kernel: Emitted) -> Emitted:
    """The template has only some of the size parameters, and numbers them its own way."""
    arguments = tuple(
        Argument("size", expr.size_parameters.index(template.size_parameters[one.position]))
        if one.kind == "size"
        else one
        for one in kernel.launch.arguments
    )
    return replace(kernel, launch=replace(kernel.launch, arguments=arguments))
