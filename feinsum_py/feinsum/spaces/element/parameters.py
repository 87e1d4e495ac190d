"""The element space's parameters. docs/kernels.md says what each means."""

from collections.abc import Mapping, Sequence

from feinsum.device import Device, Feature
from feinsum.plan import Plan
from feinsum.recipe import Params, ParamValue
from feinsum.spaces.pieces.mma import suits_tensor_cores

_TILES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 1024)
_WARPS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 21, 24, 28, 32)
_FRAGMENTS = (1, 2, 3, 4, 5, 6, 7, 8)
_LARGEST_BLOCK = 36
HEADROOMS = (80, 100, 125, 160, 200, 280)
"""Registers for a thread, in percent of the estimate. More of them means fewer resident blocks."""


def element_parameters(
    plans: Sequence[Plan], long: str, group_sizes: Sequence[int], device: Device
) -> dict[str, tuple[ParamValue, ...]]:
    expr, limits = plans[0].expr, device.limits
    most_warps = 1 if limits.lanes == 1 else limits.threads_per_block // limits.lanes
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
        if Feature.TENSOR_CORES in device.features and any(map(suits_tensor_cores, stages)):
            choices[name] += ("mma", "mma_swapped")
            choices[f"{name}_rows"] = choices[f"{name}_columns"] = _FRAGMENTS
            choices[f"{name}_spacing"] = (1, 2, 4)
        choices[f"{name}_result"] = ("shared", "registers")
        for index in dict.fromkeys(index for stage in stages for index in stage.output):
            blocks = (1, 2, 4, 8) if index == long else _blocks(int(expr.extents[index]))
            choices[f"{name}_{index}"] = blocks
    return choices


def _blocks(extent: int) -> tuple[int, ...]:
    """The block lengths that cover `extent` with little waste."""
    lengths = {-(-extent // threads) for threads in range(1, extent + 1)}
    return tuple(
        n for n in sorted(lengths) if n <= _LARGEST_BLOCK and -(-extent // n) * n <= 1.2 * extent
    )


class Reading:
    """Hands out parameters and notes which were asked for: the others do not affect the kernel."""

    def __init__(self, params: Params) -> None:
        self._params = params
        self.used: dict[str, ParamValue] = {}

    def word(self, name: str) -> str:
        return str(self.used.setdefault(name, self._params[name]))

    def number(self, name: str, at_most: int | None = None) -> int:
        value = int(self._params[name])
        self.used[name] = value = value if at_most is None else min(value, at_most)
        return value

    def essential(self, choices: Mapping[str, tuple[ParamValue, ...]]) -> Params:
        return {
            name: self.used[name]
            for name, values in choices.items()
            if name in self.used and len(values) > 1
        }
