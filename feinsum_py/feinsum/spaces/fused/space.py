"""A fused space has the parameters of the space of its plain einsum."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import ClassVar

from feinsum.canonical import EinsumForm, canonical_form, respell_like
from feinsum.codegen.wiring import PLAIN, Wiring, wired
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum
from feinsum.plan.fusion import Group, find_groups
from feinsum.recipe import Argument, Code, Params, ParamValue, TunedCode
from feinsum.spaces.composition import Composition
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.fused.wiring import GroupWiring
from feinsum.spaces.reduction import ReductionSpace
from feinsum.spaces.space import Assessment, EinsumSpace, ProgramSpace
from feinsum.spaces.tiled import TiledSpace


class FusedSpace(ProgramSpace):
    """For a program that is one group."""

    plain_kind: ClassVar[type[EinsumSpace]]

    def __init_subclass__(cls, plain: type[EinsumSpace]) -> None:
        cls.plain_kind = plain
        cls.name, cls.version, cls.is_small = f"fused_{plain.name}", plain.version, plain.is_small

    @cached_property
    def _groups(self) -> list[Group]:
        return find_groups(self.expr)

    @cached_property
    def _form(self) -> EinsumForm:
        batch = self._groups[0].batch
        assert batch is not None
        return canonical_form(batch.einsum)

    def _space_of(self, expr: BatchedEinsum, wiring: Wiring = PLAIN) -> EinsumSpace:
        is_wide = any(group.batch and group.batch.is_wide for group in self._groups)
        if is_wide or wiring is not PLAIN:
            expr = wired(expr, wiring, is_wide)
        return self.plain_kind(
            expr, self._form.canonical_sizes(self.sizes), self.device, self.allowed
        )

    @cached_property
    def _plain(self) -> EinsumSpace:
        return self._space_of(self._form.expr)

    @cached_property
    def _pinned(self) -> Params:
        """What makes one thread write all rows at an entry, as an epilogue across them needs."""
        if not self._groups[0].crosses_rows:
            return {}
        unstaged: Params = {"output": "global", "fill": 0}
        known = self._plain.parameters()
        return {"rows": len(self._form.rows), **{k: v for k, v in unstaged.items() if k in known}}

    def applies(self) -> bool:
        if len(self._groups) > 1 or self._groups[0].batch is None or not self._plain.applies():
            return False
        choices = self._plain.parameters()
        can_pin = all(value in choices.get(name, ()) for name, value in self._pinned.items())
        return can_pin and (not self._pinned or bool(self.starting_points()))

    def promise(self) -> float:
        return self._plain.promise()

    def parameters(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return {**self._plain.parameters(), **{k: (v,) for k, v in self._pinned.items()}}

    def assess(self, params: Params) -> Assessment:
        return self._plain.assess(self.complete(params))

    def starting_points(self, seed: int = 0) -> list[Params]:
        """The plain einsum's own records first."""
        stored = self.stored(self._form.expr, self._plain.sizes) if self.stored and not seed else ()
        own = [one.params for one in stored if one.expr == self._form.expr and self._can_take(one)]
        points = []
        for params in (*own[:2], *self._plain.starting_points(seed)):
            with suppress(IllegalScheduleError):
                points.append(self.assess({**params, **self._pinned}).params)
        return [point for number, point in enumerate(points) if point not in points[:number]]

    def generate(self, params: Params) -> Code:
        return self._generate(self._form.expr, self.complete(params))

    def borrow(self, lender: TunedCode) -> Code:
        """With the schedule of the plain einsum or of its relative, or IllegalScheduleError."""
        spelling = self._form.expr
        if lender.expr != spelling and isinstance(lender.expr, BatchedEinsum):
            spelling = respell_like(spelling, lender.expr)
        space = self._space_of(spelling)
        if not (self._can_take(lender) and space.applies()):
            raise IllegalScheduleError(f"the {lender.space} space cannot be fused here")
        return self._generate(spelling, space.nearest({**lender.params, **self._pinned}))

    def _can_take(self, lender: TunedCode) -> bool:
        return (lender.space, lender.space_version) == (self.plain_kind.name, self.version)

    def _generate(self, spelling: BatchedEinsum, params: Params) -> Code:
        (group,), program = self._groups, self.expr
        code = self._space_of(spelling, GroupWiring(group, self._form, spelling)).generate(params)
        whole = Composition(program)
        whole.add(
            code,
            [Argument("input", list(program.arrays).index(name)) for name in group.program.arrays],
            [Argument("output", program.results.index(one)) for one in group.program.results],
            {name: self._form.size_parameters[name] for name in spelling.size_parameters},
            [Argument("scalar", program.scalars.index(one)) for one in group.program.scalars],
        )
        return whole.finish()


class FusedCpuSpace(FusedSpace, plain=CpuSpace):
    pass


class FusedElementSpace(FusedSpace, plain=ElementSpace):
    pass


class FusedTiledSpace(FusedSpace, plain=TiledSpace):
    pass


class FusedReductionSpace(FusedSpace, plain=ReductionSpace):
    pass


FUSED_SPACES: tuple[type[FusedSpace], ...] = (
    FusedCpuSpace,
    FusedElementSpace,
    FusedTiledSpace,
    FusedReductionSpace,
)
