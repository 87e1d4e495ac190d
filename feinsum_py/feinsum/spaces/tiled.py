"""The tiled space takes a product of two matrices, and einsums that sum nothing, in any layout.

A tile is a box with a length along every index. Each array moves in runs along its own last axes,
so permuted layouts are read and written in place.

- `sides`: the operands of each matrix, such as `0*1,2`.
- `tile_<index>`: the box's length along that index.
- `arithmetic`: `scalar`, or tensor cores either way round (`mma`, `mma_swapped`).
- `block_<index>`: for `scalar`, the length of a thread's block along that index.
- `row_warps`, `column_warps`: for tensor cores, how the warps share the box.
- `columns`: neighbouring columns of the result are `paired` in a lane, or in `adjacent` lanes.
- `products`: the real products in a complex64 one. With 3, the imaginary part is found by
  cancellation in float64, and errs by about 1e-16 of the terms' magnitudes, however small it is.
- `align`: for the float64 tensor cores, tiles begin at multiples of so many bytes of shared memory.
- `granule`: for those too, a load brings its own `sectors` into the last cache, or whole `lines`.
- `walk`: blocks that run together follow the `output`, or share tiles of the named operand.
- `loads`: a step issues its loads `first` or `last`. If `staggered`, half of the warps do each, and
  so multiply while the others load. If `apart`, four more warps only load, which takes Hopper.
"""

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from feinsum.codegen.fragments import LANES
from feinsum.codegen.tensor_cores import MmaInstruction
from feinsum.device import Feature
from feinsum.expr import Extent, Sizes
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.mma_shape import ARITHMETIC, SPACINGS, mma_instruction
from feinsum.kernels.pieces.occupancy import USUAL_HEADROOM
from feinsum.kernels.pieces.pipeline import pipeline_depths
from feinsum.kernels.pieces.rows import RowGroups, row_groupings
from feinsum.kernels.reduction.splits import generate_with_splits
from feinsum.kernels.tiled.kernel import generate_launch
from feinsum.kernels.tiled.planning import WALKS, plan_schedule
from feinsum.kernels.tiled.schedule import TiledSchedule
from feinsum.kernels.tiled.sides import MatrixSides, readings
from feinsum.plan import Stage, best_plan, concrete_extents, count_work, single_stage_plan
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.base import Choices, EinsumSpace
from feinsum.spaces.cost.gpu import slowdown_of
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.cost.tiled import estimate_tiled
from feinsum.spaces.descent import ranked
from feinsum.spaces.modelled import GRID_CHOICES, ModelledSpace, split_k_choices
from feinsum.spaces.tiled_packing import TilePacker
from feinsum.spaces.tiled_seeds import TiledSeeder

_MOST_OPERANDS = 4
_TOLERATED_WORK = 1.5
"""One product may take this many times the arithmetic of the best contraction order."""
_LONGEST_OWN_SUM = 9
_LONGEST_TILE = 256
_SHARE_OF_USUAL_EFFORT = 0.6
_USUAL_OPTIMISM = 1.08
_OPTIMISM_IN_FLOAT64, _OPTIMISM_IF_WIDENED = 1.04, 0.96
"""On the float64 tensor cores, the model errs less for plain products and for float32."""
_ROUND_TILES = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256)


class TiledSpace(ModelledSpace[TiledSchedule], EinsumSpace):
    name = "tiled"
    version = 1
    is_fusible = True
    distinguishing = ("rows", "sides", "arithmetic", "align", "granule")
    brief_walk, gain_of_a_race = 0, 0.77  # its seeds are mostly near their best

    @property
    def _effort(self) -> float:
        return _SHARE_OF_USUAL_EFFORT * super()._effort

    def applies(self) -> bool:
        expr = self.expr
        if self.device.limits.lanes != LANES or not 2 <= len(expr.inputs) <= _MOST_OPERANDS:
            return False
        if 0 in expr.extents.values() or any(len(set(term)) < len(term) for term in expr.inputs):
            return False
        return bool(self._groups and self._sides)

    def _is_thrifty(self, sides: MatrixSides) -> bool:
        """Tell whether one product is about as little work as the best contraction order."""
        stage, extents = sides.stage, [self.expr.extents[index] for index in sides.own_sums]
        if len(stage.inputs) == 2 or not stage.summed:
            return True
        if math.prod(n if isinstance(n, int) else math.inf for n in extents) > _LONGEST_OWN_SUM:
            return False
        pair = replace(stage, inputs=(stage.output, sides.roles.contracted))
        flops = pair.flops(self._lengths) * len(self.expr.rows) / len(stage.products)
        least = best_plan(self.expr, self._steering_sizes).flops(self._steering_sizes)
        return bool(sides.roles.contracted) and flops <= _TOLERATED_WORK * least

    @cached_property
    def _steering_sizes(self) -> Sizes:
        return {name: max(1, size) for name, size in self.sizes.items()}

    @cached_property
    def _lengths(self) -> Mapping[str, int]:
        return concrete_extents(self.expr, self._steering_sizes)

    @cached_property
    def _readings(self) -> Mapping[int, Mapping[str, MatrixSides]]:
        """Give the ways to read the stage of each grouping of rows, by their labels."""
        stages = {n: single_stage_plan(one.template).stages[0] for n, one in self._groups.items()}
        return {
            rows: {one.label: one for one in readings(stage) if self._is_thrifty(one)}
            for rows, stage in stages.items()
        }

    @property
    def _sides(self) -> Mapping[str, MatrixSides]:
        return self._readings[min(self._groups)]

    @property
    def _stage(self) -> Stage:
        return next(iter(self._sides.values())).stage

    @cached_property
    def _mma(self) -> MmaInstruction | None:
        sides = next(iter(self._sides.values()))
        return mma_instruction(sides.multiplied, self.device, self.allowed.tf32, len(sides.first))

    @property
    def _has_float64_mma(self) -> bool:
        return self._mma is not None and self._mma.operands == "float64"

    @property
    def _may_take_three_products(self) -> bool:
        return self._has_float64_mma and self._stage.products[0].dtype == np.complex64

    @cached_property
    def _may_load_apart(self) -> bool:
        """Warps that only load pay where the float64 tensor cores, not memory, set the pace."""
        if Feature.WARPGROUPS not in self.device.features or not self._has_float64_mma:
            return False
        return Nominal.of(self.device).is_busy(count_work(self.expr, self.sizes))

    @cached_property
    def _groups(self) -> Mapping[int, RowGroups]:
        return row_groupings(self.expr)

    def _list_choices(self) -> Choices:
        choices: dict[str, tuple[ParamValue, ...]] = {
            "rows": tuple(self._groups),
            "sides": tuple(self._sides),
            **{f"tile_{index}": _tile_lengths(n) for index, n in self.expr.extents.items()},
            "prefetch": pipeline_depths(self.device, least=1),
            "loads": ("first", "last", "staggered", *["apart"] * self._may_load_apart),
            "output": ("global", "shared"),
            "walk": tuple(WALKS)[: 1 + len(self.expr.inputs)],
            **split_k_choices(self.allowed),
            **GRID_CHOICES,
            **{f"block_{index}": tuple(range(1, 17)) for index in self.expr.output},
        }
        if self._mma:
            warps = tuple(range(1, 17))
            choices |= {
                "arithmetic": ARITHMETIC,
                "spacing": SPACINGS,
                "columns": ("paired", "adjacent"),
                "products": (3, 4) if self._may_take_three_products else (4,),
                "row_warps": warps,
                "column_warps": warps,
            }
        if self._has_float64_mma:
            choices |= {"align": (16, 128), "granule": ("sectors", "lines")}
        return choices

    def _plan(self, reader: ParameterReader) -> TiledSchedule:
        rows = reader.number("rows")
        sides = self._readings[rows][reader.word("sides")]
        return plan_schedule(self._groups[rows], sides, self._mma, reader, self.sizes, self.device)

    def _estimate(self, schedule: TiledSchedule) -> float:
        slowdown = slowdown_of(self.expr.output_dtypes) if self._mma else 1
        return slowdown * estimate_tiled(schedule, self.sizes, self.device)

    @property
    def _optimism(self) -> float:
        is_widened = self._stage.products[0].dtype == np.float32
        if not self._has_float64_mma or (len(self.expr.inputs) > 2 and not is_widened):
            return _USUAL_OPTIMISM
        return _OPTIMISM_IF_WIDENED if is_widened else _OPTIMISM_IN_FLOAT64

    def _write(self, schedule: TiledSchedule) -> Code:
        code = generate_with_splits(generate_launch, schedule, self.expr, self.sizes, self.device)
        rounds = bool(schedule.multiply.demands.mmas and self._mma and self._mma.is_tf32)
        return replace(code, recipe=replace(code.recipe, tf32=rounds))

    def _seeds(self, generator: random.Random) -> Iterator[Params]:
        itemsize = max(array.dtype.itemsize for array in self.expr.arrays.values())
        usual: Params = {
            "prefetch": self._nearest("prefetch", 2),
            "fill": self._nearest("fill", 1),
            "headroom": USUAL_HEADROOM,
        }
        seeds: list[Params] = []
        for sides, arithmetic in product(self._sides.values(), ARITHMETIC[: 3 if self._mma else 1]):
            seeder = TiledSeeder(sides, self._lengths, self._choices, itemsize, generator)
            kind = {"sides": sides.label, **self._usual_for(sides, arithmetic)}
            boxes = list(seeder.boxes(arithmetic, self._sum_bytes(arithmetic)))
            if self._may_load_apart and arithmetic != "scalar":
                limits = self.device.limits
                packer = TilePacker(sides, self._lengths, self._choices, itemsize, limits)
                boxes += packer.seeds(arithmetic == "mma_swapped", self._sum_bytes(arithmetic))
            for box in boxes:
                groupings = sorted({min(self._groups), max(self._groups)})
                seeds += ({"rows": rows, **usual, **kind, **box} for rows in groupings)
        if self._may_load_apart:
            seeds = [next(filter(self._is_legal, [{**x, "loads": "apart"}]), x) for x in seeds]
        yield from seeds
        if self._has_float64_mma:  # unaligned stores could make every seed look hopeless
            yield from ({**one.params, "output": "shared"} for one in ranked(self, seeds)[:1])
        if not any(map(self._is_legal, seeds)):
            yield {}

    def _usual_for(self, sides: MatrixSides, arithmetic: str) -> Params:
        if not self._has_float64_mma:
            return {"arithmetic": arithmetic} if self._mma else {}
        # Tiles are short along a batch index, and the next tile has the rest of the line.
        is_batch_last = all(one[-1] in sides.roles.batch for one in sides.multiplied.inputs)
        granule = "lines" if is_batch_last else "sectors"
        return {"arithmetic": arithmetic, "align": 128, "granule": granule}

    def _variations(self, params: Params) -> Iterator[Params]:
        if "columns" in params:
            yield {"columns": "adjacent"}
        yield {"output": "shared"}
        if params.get("loads") == "apart":
            yield {"loads": "staggered"}
            yield {"loads": "staggered", "output": "shared"}
        yield from ({"walk": walk} for walk in self._choices["walk"])

    def _sum_bytes(self, arithmetic: str) -> int:
        dtype = self._stage.products[0].dtype
        if self._mma is None or arithmetic == "scalar":
            return dtype.itemsize
        sums = 3 if self._may_take_three_products else 2 if dtype.kind == "c" else 1
        return sums * np.dtype(self._mma.sums).itemsize


def _tile_lengths(extent: Extent) -> tuple[int, ...]:
    """List the lengths that waste little of the last tile and, if they are long, suit fragments."""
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
        or (n % 4 == 0 and any(0 <= n - extent / parts < 4 for parts in (2, 3)) and n > 32)
        or (n in _ROUND_TILES and n < 2 * extent and waste(n) < 0.35)
    )
