"""The tiled space takes any contraction of two operands.

docs/kernels.md says what each parameter means.
"""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from feinsum.codegen.fragments import LANES
from feinsum.codegen.tensor_cores import COLUMNS, ROWS, MmaInstruction
from feinsum.expr import Extent, Indices
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.pieces.mma import ARITHMETIC, SPACINGS, mma_instruction
from feinsum.kernels.pieces.occupancy import USUAL_HEADROOM
from feinsum.kernels.pieces.pipeline import pipeline_depths
from feinsum.kernels.pieces.rows import RowGroups, row_groupings
from feinsum.kernels.reduction.splits import generate_with_splits
from feinsum.kernels.tiled.kernel import generate_launch
from feinsum.kernels.tiled.planning import plan_schedule
from feinsum.kernels.tiled.schedule import TiledSchedule
from feinsum.plan import Stage, concrete_extents, index_roles, single_stage_plan
from feinsum.recipe import Code, Params, ParamValue
from feinsum.spaces.base import Choices, EinsumSpace
from feinsum.spaces.cost.boxes import estimate_tiled
from feinsum.spaces.modelled import GRID_CHOICES, ModelledSpace, split_k_choices

_LONGEST_TILE = 256
_ROUND_TILES = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256)
_SEED_AREAS = ((128, 128), (128, 64), (64, 128), (64, 64), (32, 32))
_SEED_RUN_BYTES = (64, 128)
_SEED_DEPTH_BYTES = (128, 192, 256)


class TiledSpace(ModelledSpace[TiledSchedule], EinsumSpace):
    name = "tiled"
    version = 1
    is_fusible = True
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
    def _mma(self) -> MmaInstruction | None:
        return mma_instruction(self._stage, self.device, self.allowed.tf32)

    @cached_property
    def _groups(self) -> Mapping[int, RowGroups]:
        return row_groupings(self.expr)

    def _list_choices(self) -> Choices:
        choices: dict[str, tuple[ParamValue, ...]] = {
            "rows": tuple(self._groups),
            **{f"tile_{index}": _tile_lengths(n) for index, n in self.expr.extents.items()},
            "prefetch": pipeline_depths(self.device, least=1),
            "loads": ("first", "last"),
            "output": ("global", "shared"),
            "walk": ("output", "first", "second"),
            **split_k_choices(self.allowed),
            **GRID_CHOICES,
            **{f"block_{index}": tuple(range(1, 17)) for index in self.expr.output},
        }
        if self._mma:
            warps = tuple(range(1, 17))
            choices |= {
                "arithmetic": ARITHMETIC,
                "spacing": SPACINGS,
                "row_warps": warps,
                "column_warps": warps,
            }
        return choices

    def _plan(self, reader: ParameterReader) -> TiledSchedule:
        rows = reader.number("rows")
        return plan_schedule(
            self._groups[rows], self._stages[rows], self._mma, reader, self.sizes, self.device
        )

    def _estimate(self, schedule: TiledSchedule) -> float:
        return estimate_tiled(schedule, self.sizes, self.device)

    def _write(self, schedule: TiledSchedule) -> Code:
        code = generate_with_splits(generate_launch, schedule, self.expr, self.sizes, self.device)
        rounds = bool(schedule.multiply.demands.mmas and self._mma and self._mma.is_tf32)
        return replace(code, recipe=replace(code.recipe, tf32=rounds))

    def _seeds(self, generator: random.Random) -> Iterator[Params]:
        extents = {i: max(1, n) for i, n in concrete_extents(self.expr, self.sizes).items()}
        lengths = {index: _tile_lengths(extent) for index, extent in self.expr.extents.items()}
        itemsize = max(array.dtype.itemsize for array in self.expr.arrays.values())
        kinds = ARITHMETIC if self._mma else ARITHMETIC[:1]
        found = False
        for area, arithmetic in product(_SEED_AREAS, kinds):
            run = generator.choice(_SEED_RUN_BYTES) // itemsize
            targets = (*area, generator.choice(_SEED_DEPTH_BYTES) // itemsize)
            tile = _seed_box(self._stage, extents, lengths, targets, run, generator)
            for rows in sorted({min(self._groups), max(self._groups)}):
                seed = self._seed(tile, arithmetic, rows)
                found = found or self._is_legal(seed)
                yield seed
        if not found:
            yield {}

    def _seed(self, tile: Mapping[str, int], arithmetic: str, rows: int) -> Params:
        seed: dict[str, ParamValue] = {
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
                seed[f"block_{longest}"] = min(
                    tile[longest], 8 if self.expr.output_dtypes[0].itemsize < 8 else 4
                )
            return seed | ({"arithmetic": arithmetic} if self._mma else {})
        lines = [math.prod(tile[index] for index in group) for group in free]
        a, b = reversed(lines) if arithmetic == "mma_swapped" else lines
        return seed | {
            "arithmetic": arithmetic,
            "row_warps": self._nearest("row_warps", a / ROWS / (4 if a * b > 10_000 else 2)),
            "column_warps": self._nearest("column_warps", b / COLUMNS / 4),
        }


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
        or (n in _ROUND_TILES and n < 2 * extent and waste(n) < 0.35)
    )


def _seed_box(
    stage: Stage,
    extents: Mapping[str, int],
    choices: Mapping[str, Sequence[int]],
    targets: Sequence[int],
    run: int,
    generator: random.Random,
) -> dict[str, int]:
    """Make a box of about `targets` entries along each operand's free indices and the sum.

    The last axis of every array gets `run` entries first, so that all three move in whole lines.
    """
    roles = index_roles(stage)
    arrays = (*stage.inputs, stage.output)
    tile = dict.fromkeys(extents, 1)

    def grow(index: str, wanted: float) -> None:
        def misfit(length: int) -> float:
            waste = math.ceil(extents[index] / length) * length / extents[index]
            return abs(math.log(length / wanted)) + 6 * math.log(waste) + generator.uniform(0, 0.2)

        tile[index] = min((n for n in choices[index] if n >= tile[index]), key=misfit)

    for indices in arrays:
        grow(indices[-1], run)
    for group, target in zip((*roles.free, roles.contracted), targets, strict=True):
        for index in _innermost_first(group, arrays, extents):
            grow(index, target * tile[index] / math.prod(tile[other] for other in group))
    return tile


def _innermost_first(
    group: Indices, arrays: Sequence[Indices], extents: Mapping[str, int]
) -> list[str]:
    def stride(index: str) -> tuple[int, int]:
        """Find an index's least stride in any array; the larger array decides a tie."""
        return min(
            (
                math.prod(extents[i] for i in indices[indices.index(index) + 1 :]),
                -math.prod(extents[i] for i in indices),
            )
            for indices in arrays
            if index in indices
        )

    return sorted(group, key=stride)
