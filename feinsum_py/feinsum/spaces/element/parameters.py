"""The element space's parameters. docs/kernels.md says what each means."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from feinsum.device import Device, Feature
from feinsum.expr import Extent
from feinsum.plan import Plan, Stage
from feinsum.recipe import ParamValue
from feinsum.spaces.pieces.boxed import WAVES
from feinsum.spaces.pieces.mma import ARITHMETIC, SPACINGS, tensor_core_format
from feinsum.spaces.pieces.residency import HEADROOMS
from feinsum.spaces.pieces.scalar import block_lengths

_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024)
_WARPS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 21, 24, 28, 32)
_FRAGMENTS = (1, 2, 3, 4, 5, 6, 7, 8)


Choices: TypeAlias = dict[str, tuple[ParamValue, ...]]


def element_parameters(
    plans: Sequence[Plan], long: str, group_sizes: Sequence[int], device: Device
) -> Choices:
    expr = plans[0].expr
    choices: Choices = {"order": tuple(plan.label for plan in plans), "rows": tuple(group_sizes)}
    choices |= block_parameters(device)
    for position, indices in enumerate(expr.inputs):
        stationary = () if long in indices else ("registers",)
        choices[f"operand{position}"] = ("shared", "global", *stationary)
    for number, stages in enumerate(zip(*(plan.stages for plan in plans), strict=False)):
        name = f"stage{number}"
        choices |= arithmetic_parameters(name, stages, device)
        choices[f"{name}_result"] = ("shared", "registers")
        extents = {index: expr.extents[index] for stage in stages for index in stage.output}
        choices |= thread_parameters(name, extents, long)
    return choices


def block_parameters(device: Device) -> Choices:
    most_warps = device.limits.threads_per_block // device.limits.lanes
    return {
        "tile": _TILES,
        "warps": tuple(warps for warps in _WARPS if warps <= most_warps),
        "prefetch": (0, 1, 2, 3, 4) if Feature.ASYNC_COPY in device.features else (0,),
        "headroom": HEADROOMS,
        "waves": WAVES,
        "output": ("global", "shared"),
    }


def arithmetic_parameters(name: str, stages: Iterable[Stage], device: Device) -> Choices:
    if not any(tensor_core_format(stage, device) for stage in stages):
        return {name: ("scalar",)}
    return {
        name: ARITHMETIC,
        f"{name}_rows": _FRAGMENTS,
        f"{name}_columns": _FRAGMENTS,
        f"{name}_spacing": SPACINGS,
    }


def thread_parameters(name: str, extents: Mapping[str, Extent], long: str | None) -> Choices:
    """The length of a thread's block along each index of a scalar stage's result."""
    return {
        f"{name}_{index}": (1, 2, 4, 8) if index == long else block_lengths(int(extent))
        for index, extent in extents.items()
    }
