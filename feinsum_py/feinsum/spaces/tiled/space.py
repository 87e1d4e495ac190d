"""The tiled space, as the tuner sees it. docs/kernels.md says what each parameter means."""

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product

from feinsum.codegen.fragments import COLUMNS, FORMATS, LANES, ROWS, Format
from feinsum.device import Feature
from feinsum.expr import Extent
from feinsum.plan import Stage, concrete_extents, index_roles, single_stage_plan
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.pieces.boxed import WAVES, fills
from feinsum.spaces.pieces.cost import Launching, Load
from feinsum.spaces.pieces.mma import ARITHMETIC, SPACINGS, tensor_core_format
from feinsum.spaces.pieces.modelled import ModelledEinsumSpace
from feinsum.spaces.pieces.reading import Reading
from feinsum.spaces.pieces.residency import HEADROOMS, USUAL_HEADROOM
from feinsum.spaces.pieces.rows import emit_each
from feinsum.spaces.reduction import assemble_with_splits
from feinsum.spaces.tiled.kernel import generate_kernel
from feinsum.spaces.tiled.planning import plan_schedule
from feinsum.spaces.tiled.schedule import TiledSchedule
from feinsum.spaces.tiled.sketches import sketch_box

_LONGEST_TILE = 256
_ROUND_TILES = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256)
_SKETCHED_AREAS = ((128, 128), (128, 64), (64, 128), (64, 64), (32, 32))
_SKETCHED_RUN_BYTES = (64, 128)
_SKETCHED_DEPTH_BYTES = (128, 192, 256)


class TiledSpace(ModelledEinsumSpace[TiledSchedule]):
    name = "tiled"
    version = 1
    distinguishing = ("rows", "arithmetic")

    def applies(self) -> bool:
        expr = self.expr
        if self.device.limits.lanes != LANES or len(expr.inputs) != 2 or 0 in expr.extents.values():
            return False
        if not self._groups or any(len(set(indices)) < len(indices) for indices in expr.inputs):
            return False
        roles = index_roles(self._stage)
        return all(roles.free) and roles.contracted == self._stage.summed

    @cached_property
    def _stages(self) -> Mapping[int, Stage]:
        return {
            rows: single_stage_plan(one.template).stages[0] for rows, one in self._groups.items()
        }

    @property
    def _stage(self) -> Stage:
        return self._stages[min(self._stages)]

    @cached_property
    def _format(self) -> Format | None:
        return tensor_core_format(self._stage, self.device, self.allowed.tf32)

    def _list_choices(self) -> Mapping[str, tuple[ParamValue, ...]]:
        choices: dict[str, tuple[ParamValue, ...]] = {
            "rows": tuple(self._groups),
            **{f"tile_{index}": _tile_lengths(n) for index, n in self.expr.extents.items()},
            "prefetch": (1, 2, 3, 4) if Feature.ASYNC_COPY in self.device.features else (1,),
            "loads": ("first", "last"),
            "output": ("global", "shared"),
            "walk": ("output", "first", "second"),
            "fill": fills(self.allowed),
            "headroom": HEADROOMS,
            "waves": WAVES,
            **{f"block_{index}": tuple(range(1, 17)) for index in self.expr.output},
        }
        if self._format:
            warps = tuple(range(1, 17))
            choices |= {
                "arithmetic": ARITHMETIC,
                "spacing": SPACINGS,
                "row_warps": warps,
                "column_warps": warps,
            }
        return choices

    def _plan(self, reading: Reading) -> TiledSchedule:
        rows = reading.number("rows")
        return plan_schedule(
            self._groups[rows], self._stages[rows], self._format, reading, self.sizes, self.device
        )

    def _tally(self, schedule: TiledSchedule) -> tuple[Load, Launching]:
        return schedule.tally(self.sizes, self.device)

    def _write(self, schedule: TiledSchedule) -> Code:
        launches = schedule.launches(self.device)
        kernels = emit_each(launches, lambda one: generate_kernel(schedule, one, self.device))
        code = assemble_with_splits(kernels, schedule, self.expr, self.sizes, self.device)
        rounds = bool(schedule.multiply.demands.mmas) and self._format is FORMATS["float32"]
        return replace(code, recipe=replace(code.recipe, tf32=rounds))

    def _sketches(self, generator: random.Random) -> Iterator[Params]:
        extents = {i: max(1, n) for i, n in concrete_extents(self.expr, self.sizes).items()}
        lengths = {index: _tile_lengths(extent) for index, extent in self.expr.extents.items()}
        itemsize = max(array.dtype.itemsize for array in self.expr.arrays.values())
        kinds = ARITHMETIC if self._format else ARITHMETIC[:1]
        found = False
        for area, arithmetic in product(_SKETCHED_AREAS, kinds):
            run = generator.choice(_SKETCHED_RUN_BYTES) // itemsize
            targets = (*area, generator.choice(_SKETCHED_DEPTH_BYTES) // itemsize)
            tile = sketch_box(self._stage, extents, lengths, targets, run, generator)
            for rows in sorted({min(self._groups), max(self._groups)}):
                sketch = self._sketch(tile, arithmetic, rows)
                found = found or self._is_legal(sketch)
                yield sketch
        if not found:
            yield {}

    def _sketch(self, tile: Mapping[str, int], arithmetic: str, rows: int) -> Params:
        sketch: dict[str, ParamValue] = {
            "rows": rows,
            **{f"tile_{index}": length for index, length in tile.items()},
            "prefetch": self._nearest("prefetch", 2),
            "fill": self._nearest("fill", 1),
            "headroom": USUAL_HEADROOM,
        }
        free = index_roles(self._stage).free
        if arithmetic == "scalar":
            for group in free:
                longest = max(group, key=tile.__getitem__)
                sketch[f"block_{longest}"] = min(
                    tile[longest], 8 if self.expr.output_dtypes[0].itemsize < 8 else 4
                )
            return sketch | ({"arithmetic": arithmetic} if self._format else {})
        lines = [math.prod(tile[index] for index in group) for group in free]
        a, b = reversed(lines) if arithmetic == "mma_swapped" else lines
        return sketch | {
            "arithmetic": arithmetic,
            "row_warps": self._nearest("row_warps", a / ROWS / (4 if a * b > 10_000 else 2)),
            "column_warps": self._nearest("column_warps", b / COLUMNS / 4),
        }


def _tile_lengths(extent: Extent) -> tuple[int, ...]:
    """Those that waste little of the last tile and, if they are long, suit fragments."""
    if isinstance(extent, str):
        return _ROUND_TILES

    def waste(length: int) -> float:
        return -(-extent // length) * length / extent - 1

    return tuple(
        n
        for n in range(1, min(extent + 7, _LONGEST_TILE) + 1)
        if (n == extent or (waste(n) == 0 and n < 40))
        or (n % 8 == 0 and n < 160 and waste(n) < 0.03)
        or (n % 8 == 0 and waste(n) < 0.06 and (n == 8 or waste(n) < waste(n - 8)))
        or (n in _ROUND_TILES and n < 2 * extent and waste(n) < 0.35)
    )
