"""The element space's parameters. docs/kernels.md says what each means."""

from collections.abc import Sequence

from feinsum.device import Device, Feature
from feinsum.plan import Plan
from feinsum.recipe import ParamValue
from feinsum.spaces.pieces.mma import ARITHMETIC, SPACINGS, tensor_core_format
from feinsum.spaces.pieces.residency import HEADROOMS
from feinsum.spaces.pieces.scalar import block_lengths

_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024)
_WARPS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 21, 24, 28, 32)
_FRAGMENTS = (1, 2, 3, 4, 5, 6, 7, 8)


def element_parameters(
    plans: Sequence[Plan], long: str, group_sizes: Sequence[int], device: Device
) -> dict[str, tuple[ParamValue, ...]]:
    expr, limits = plans[0].expr, device.limits
    most_warps = limits.threads_per_block // limits.lanes
    choices: dict[str, tuple[ParamValue, ...]] = {
        "order": tuple(plan.label for plan in plans),
        "rows": tuple(group_sizes),
        "tile": _TILES,
        "warps": tuple(warps for warps in _WARPS if warps <= most_warps),
        "prefetch": (0, 1, 2, 3, 4) if Feature.ASYNC_COPY in device.features else (0,),
        "headroom": HEADROOMS,
        "waves": (1, 2, 4, 16, 64),
        "output": ("global", "shared"),
    }
    for position, indices in enumerate(expr.inputs):
        stationary = () if long in indices else ("registers",)
        choices[f"operand{position}"] = ("shared", "global", *stationary)
    for number, stages in enumerate(zip(*(plan.stages for plan in plans), strict=False)):
        name = f"stage{number}"
        choices[name] = ("scalar",)
        if any(tensor_core_format(stage, device) for stage in stages):
            choices[name] = ARITHMETIC
            choices[f"{name}_rows"] = choices[f"{name}_columns"] = _FRAGMENTS
            choices[f"{name}_spacing"] = SPACINGS
        choices[f"{name}_result"] = ("shared", "registers")
        for index in dict.fromkeys(index for stage in stages for index in stage.output):
            blocks = (1, 2, 4, 8) if index == long else block_lengths(int(expr.extents[index]))
            choices[f"{name}_{index}"] = blocks
    return choices
