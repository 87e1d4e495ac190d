"""The warpgroup space takes a 16-bit product, or a chain of two, on Hopper.

Warpgroups of four warps multiply with `wgmma`, while further warps only load: by bulk copies if
an array's last extent is a multiple of 8, and else by threads. A chain's intermediate stays in
registers, and so does that of a fold, which weighs a product and sums it, as in `bi,oij,bj->bo`.
Each factor's last axis must be summed in its product, or free.

- `first`, `second`: the operands of the first product. The first may be the product of `weights`.
- `tile_<index>`, `walk`: as in the tiled space. A vector is padded to a matrix along the index `1`.
- `warpgroups`, `blocks`: the warpgroups in a block, and the blocks on a unit.
- `stages`, `stores`: the copies in shared memory of each operand's tile, and of the result's. With
  no `stores`, results leave from registers.
- `sweep`: with 1, an intermediate that is one tile serves all of the result's columns.
"""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from operator import attrgetter
from typing import TypeAlias

from feinsum.codegen.hopper.products import DEPTH, ROWS
from feinsum.codegen.wiring import PLAIN, wired
from feinsum.device import Device, Feature
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum, Dtype, Indices, Sizes
from feinsum.expr.dtypes import is_half
from feinsum.expr.program import Computation
from feinsum.kernels.parameters import ParameterReader
from feinsum.kernels.reduction.splits import with_adders
from feinsum.kernels.warpgroup.kernel import generate_launch
from feinsum.kernels.warpgroup.panels import RUN, widest_panel
from feinsum.kernels.warpgroup.planning import plan_schedule
from feinsum.kernels.warpgroup.roles import OperandRoles, as_matrices, find_roles
from feinsum.kernels.warpgroup.schedule import WarpgroupSchedule
from feinsum.plan import concrete_extents
from feinsum.recipe import Allowances, Argument, Code, Params
from feinsum.spaces.base import Assessment, Choices, EinsumSpace
from feinsum.spaces.cost.warpgroup import estimate_warpgroup
from feinsum.spaces.descent import ranked, sweep
from feinsum.spaces.modelled import ModelledSpace, split_k_choices

_MOST_OPERANDS = 5
_LENGTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 80, 96, 112, 128, 160, 192, 224, 256)
_TEAMS = ((2, 1), (1, 2), (2, 2), (1, 3), (1, 1))
"""These are the usual warpgroups in a block, and blocks on a unit."""
_STARTING_POINTS = 4
_BOXES_TRIED = 8

TileLengths: TypeAlias = dict[str, int]
"""A box has the parameters that give a tile's lengths along a group of indices."""


class WarpgroupSpace(ModelledSpace[WarpgroupSchedule], EinsumSpace):
    name = "warpgroup"
    version = 1
    distinguishing = ("first", "second", "warpgroups", "blocks")

    def applies(self) -> bool:
        expr = self.expr
        if Feature.WARPGROUPS not in self.device.features or not expr.semiring.is_ordinary:
            return False
        if not self._takes_dtypes() or 0 in expr.extents.values():
            return False
        return 2 <= len(expr.inputs) <= _MOST_OPERANDS and bool(self._roles and self._starts)

    def _takes_dtypes(self) -> bool:
        dtypes = {array.dtype for array in self.expr.arrays.values()}
        return dtypes == {self._result_dtype} and is_half(self._result_dtype)

    @property
    def _result_dtype(self) -> Dtype:
        return self.expr.output_dtypes[0]

    @cached_property
    def _matrices(self) -> BatchedEinsum:
        return as_matrices(self.expr)

    @cached_property
    def _roles(self) -> Mapping[tuple[str, ...], OperandRoles]:
        """They go by the parameters `first` and `second`."""

        def names(roles: OperandRoles) -> tuple[str, ...]:
            first, second = (f"operand{n}" for n in roles.leading)
            return first if roles.pair or len(roles.weights) == 1 else "weights", second

        return {names(roles): roles for roles in find_roles(self._matrices)}

    def _list_choices(self) -> Choices:
        firsts, seconds = (tuple(dict.fromkeys(side)) for side in zip(*self._roles, strict=True))
        tiled = {i for roles in self._roles.values() for group in roles.groups for i in group}
        is_chain = any(roles.last is not None for roles in self._roles.values())
        return {
            "first": firsts,
            "second": seconds,
            **{f"tile_{i}": self._lengths(i) for i in self._matrices.extents if i in tiled},
            "warpgroups": (1, 2, 3, 4),
            "blocks": (1, 2, 3, 4),
            "stages": tuple(range(1, 9)),
            "stores": (0, 1, 2),
            "walk": ("output", "first", "second"),
            "waves": (1, 4, 64),
            **({"sweep": (0, 1)} if is_chain else {}),
            **split_k_choices(self.allowed),
        }

    def _lengths(self, index: str) -> tuple[int, ...]:
        """A tile may stick out of a short axis, to make up the rows that the tensor cores take."""
        extent = self._matrices.extents[index]
        longest = _LENGTHS[-1] if isinstance(extent, str) else -(-extent // ROWS) * ROWS
        whole = [-(-extent // RUN) * RUN] if isinstance(extent, int) else []
        return tuple(sorted(n for n in {*_LENGTHS, *whole} if n <= min(longest, _LENGTHS[-1])))

    def _plan(self, reader: ParameterReader) -> WarpgroupSchedule:
        if not (roles := self._roles.get((reader.word("first"), reader.word("second")))):
            raise IllegalScheduleError("these operands make no first product")
        return plan_schedule(
            self._matrices, self._result_dtype, roles, reader, self.sizes, self.device.limits
        )

    def _estimate(self, schedule: WarpgroupSchedule) -> float:
        return estimate_warpgroup(schedule, self.sizes, self.device)

    def _write(self, schedule: WarpgroupSchedule) -> Code:
        """Each row is a launch of the same kernel."""
        kernel, names, kernels = generate_launch(schedule, self.device), list(self.expr.arrays), []
        for number, row in enumerate(self.expr.rows):
            actual = {Argument("input", k): names.index(one.name) for k, one in enumerate(row)}
            actual |= {Argument("output", 0): number, Argument("scratch", 0): number}
            formal = kernel.launch.arguments
            arguments = tuple(Argument(one.kind, actual.get(one, one.position)) for one in formal)
            kernels.append(replace(kernel, launch=replace(kernel.launch, arguments=arguments)))
        # The adders go by an einsum's dtype, which a step's float32 operand must not decide.
        rows = (tuple(replace(one, dtype=schedule.dtype) for one in row) for row in self.expr.rows)
        expr = replace(self.expr, rows=tuple(rows))
        expr = expr if is_half(self._result_dtype) else wired(expr, PLAIN, is_wide=True)
        return with_adders(kernels, schedule.loops.visits.splits, expr, self.sizes, self.device)

    def _seeds(self, generator: random.Random) -> Iterator[Params]:
        """Try each usual team with small and large tiles, which must fit its registers together."""
        for (first, second), roles in self._roles.items():
            common: Params = {"first": first, "second": second, "stages": 6, "stores": 1}
            others = [
                self._boxes(roles.depth, [64, 128] if roles.folds else [64], DEPTH),
                self._boxes(roles.links, *_link_tiles(roles)),
                self._boxes(roles.columns, [32] * roles.folds + [64, 128, 256], RUN),
            ]
            for warpgroups, blocks in _TEAMS:
                team: Params = {"warpgroups": warpgroups, "blocks": blocks}
                height = warpgroups * ROWS
                rows = self._boxes(roles.rows, [height, 2 * height, 4 * height], height)
                for boxes in product(rows, *others):
                    tile = {name: n for box in boxes for name, n in box.items()}
                    yield {**common, **team, **tile, **self._shortcuts}

    @cached_property
    def _shortcuts(self) -> Params:
        """These help where they apply at all."""
        return {name: self._nearest(name, 1) for name in ("sweep", "fill") if name in self._choices}

    def _boxes(self, group: Indices, limits: Sequence[int], unit: int) -> list[TileLengths]:
        """List the best box within each limit, among those whose entries come in these units."""
        fitting = self._ranked_boxes(group, unit)
        best = (next((box for n, box in fitting if n <= most), None) for most in limits)
        return list({id(box): box for box in best if box}.values()) if group else [{}]

    def _ranked_boxes(self, group: Indices, unit: int) -> list[tuple[int, TileLengths]]:
        """List boxes along two of a group's indices: little waste and long runs first."""
        if (group, unit) not in self._rankings:
            expr = self._matrices
            extents = {i: max(1, n) for i, n in concrete_extents(expr, self.sizes).items()}
            fast = [term[-1] for term in (*expr.inputs, expr.output) if term[-1:]]
            varied = list(dict.fromkeys([*(i for i in fast if i in group), *reversed(group)]))[:2]

            def cost(lengths: tuple[int, ...]) -> float:
                box = dict(zip(varied, lengths, strict=True))
                waste = math.prod(-(-extents[i] // n) * n / extents[i] for i, n in box.items())
                whole = {i: math.prod(lengths) for i in box if box[i] == extents[i]}  # runs go on
                runs = sum(RUN / widest_panel(whole.get(i, box[i])) for i in fast if i in box)
                return waste * (1 + runs + 32 / math.prod(lengths))

            runs = {index: math.gcd(RUN, unit) if index in fast else 1 for index in varied}
            options = ([n for n in self._lengths(i) if n % runs[i] == 0] for i in varied)
            usable = (one for one in product(*options) if math.prod(one) % unit == 0)
            ones = {f"tile_{index}": 1 for index in group}
            self._rankings[group, unit] = [
                (math.prod(one), ones | {f"tile_{i}": n for i, n in zip(varied, one, strict=True)})
                for one in sorted(usable, key=cost)
            ]
        return self._rankings[group, unit]

    @cached_property
    def _rankings(self) -> dict[tuple[Indices, int], list[tuple[int, TileLengths]]]:
        return {}

    def _improved(self, seed: Assessment) -> Assessment:
        """Give each group of indices in turn its best box, and the other parameters their best."""
        best = sweep(self, seed, ["walk"])
        start = self.complete(best.params)
        roles = self._roles[str(start["first"]), str(start["second"])]
        units = ROWS * int(start["warpgroups"]), DEPTH, _link_tiles(roles)[1], RUN
        for group, unit in zip(roles.groups, units, strict=True):
            most = _LENGTHS[-1] * (4 if group == roles.rows else 1)
            if roles.folds and roles.columns and group == roles.links:
                most //= math.prod(int(best.params[f"tile_{index}"]) for index in roles.columns)
            boxes = [box for n, box in self._ranked_boxes(group, unit) if n <= most]
            points = ({**best.params, "stages": 6, **box} for box in boxes[:_BOXES_TRIED] if group)
            best = min([best, *ranked(self, points)], key=attrgetter("seconds"))
        names = [name for name in ("fill", "stores", "walk") if name in self._choices]
        best = sweep(self, best, names)
        shallower = ranked(self, ({**best.params, "stages": stages} for stages in (2, 3)))
        return min([best, *shallower], key=attrgetter("seconds"))

    @cached_property
    def _starts(self) -> list[Assessment]:
        """The best seeds of different teams and roles are improved."""
        unlike: dict[object, Assessment] = {}
        for seed in ranked(self, self._seeds(random.Random(0))):
            unlike.setdefault(tuple(map(seed.params.get, self.distinguishing)), seed)
        improved = map(self._improved, list(unlike.values())[:_STARTING_POINTS])
        return sorted(improved, key=attrgetter("seconds"))

    def estimated_seconds(self) -> float:
        return max(self.least_seconds(), self._starts[0].seconds)

    def each_starting_point(self, seed: int = 0) -> Iterator[Params]:
        return (one.params for one in self._starts)


def _link_tiles(roles: OperandRoles) -> tuple[Sequence[int], int]:
    """Give the usual entries in a tile of links, and their unit. A fold's repeat its columns."""
    if roles.folds and roles.columns:
        return (1, 2, 4, 8), 1
    return (32, 64, 128, 256), RUN if roles.folds else DEPTH


class WarpgroupStep(WarpgroupSpace):
    """This takes a step of a 16-bit chain, whose result and one of whose operands may be float32.

    Such an operand keeps 16 bits or more, which would be too few for an einsum of float32.
    """

    def __init__(
        self, expr: Computation, sizes: Sizes, device: Device, allowed: Allowances, result: Dtype
    ) -> None:
        super().__init__(expr, sizes, device, allowed)
        self._stored = result

    def least_seconds(self) -> float:
        return 0.0  # its einsum's floor may be that of float32

    def _takes_dtypes(self) -> bool:
        return any(is_half(one.dtype) for one in self.expr.rows[0])

    @property
    def _result_dtype(self) -> Dtype:
        return self._stored
