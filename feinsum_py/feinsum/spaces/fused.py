"""A fused space has the parameters of the space of its plain einsum.

On a CPU its producers and epilogue call functions such as `exp` for each entry, not on vectors.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import ClassVar

from feinsum.canonical import EinsumForm, canonical_form
from feinsum.codegen.wiring import PLAIN, Wiring, wired
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum
from feinsum.kernels.fused.wiring import GroupWiring
from feinsum.kernels.pieces.arrays import with_updates
from feinsum.plan.fusion import Group, find_groups
from feinsum.recipe import Code, Params
from feinsum.spaces.base import Assessment, Choices, EinsumSpace, ProgramSpace, Space
from feinsum.spaces.compose import Composition
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.reduction import ReductionSpace
from feinsum.spaces.tiled import TiledSpace
from feinsum.store import TunedPoint

_MOST_RECORDS = 2


class FusedSpace(ProgramSpace):
    """This space takes a program that is one group."""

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

    @cached_property
    def _plain(self) -> EinsumSpace:
        expr, sizes = self._form.expr, self._form.canonical_sizes(self.sizes)
        expr = wired(expr, PLAIN, is_wide=True) if self._is_wide else expr
        return self.plain_kind(expr, sizes, self.device, self.allowed, self.resolver)

    @property
    def _is_wide(self) -> bool:
        return any(group.batch and group.batch.is_wide for group in self._groups)

    @cached_property
    def _pinned(self) -> Params:
        """Pin what makes one thread write all rows at an entry, for an epilogue across them."""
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
        return can_pin and (not self._pinned or any(True for _ in self.each_starting_point()))

    def estimated_seconds(self) -> float:
        return self._plain.estimated_seconds() * self.floor_seconds / self._plain.floor_seconds

    def parameters(self) -> Choices:
        return {**self._plain.parameters(), **{k: (v,) for k, v in self._pinned.items()}}

    def assess(self, params: Params) -> Assessment:
        return self._plain.assess(self.complete(params))

    def starting_points(self, seed: int = 0) -> list[Params]:
        return list(self.each_starting_point(seed))

    def each_starting_point(self, seed: int = 0) -> Iterator[Params]:
        """The plain einsum's own records come first."""
        given = []
        for params in chain(
            [] if seed else self._tuned_params(), self._plain.each_starting_point(seed)
        ):
            with suppress(IllegalScheduleError):
                if (point := self.assess({**params, **self._pinned}).params) not in given:
                    given.append(point)
                    yield point

    def _tuned_params(self) -> list[Params]:
        expr, plain, resolver = self._form.expr, self._plain, self.resolver
        points = resolver.tuned_points(expr, plain.sizes, self.allowed) if resolver else ()
        own = (point.record for point in points if point.expr == expr)
        like = (r for r in own if (r.space, r.space_version) == (plain.name, plain.version))
        return [record.params for record in like][:_MOST_RECORDS]

    def generate(self, params: Params) -> Code:
        return self._generate(self._plain, self.complete(params))

    def borrow(self, point: TunedPoint) -> Code:
        """Take the schedule of the plain einsum or its neighbour, or raise IllegalScheduleError."""
        assert self.resolver is not None
        plain = self._form.expr, self._plain.sizes, self.allowed
        return self._generate(*self.resolver.open_point(point, *plain, self._pinned))

    def _generate(self, plain: Space, params: Params) -> Code:
        assert isinstance(plain.expr, BatchedEinsum)
        (group,), spelling, whole = self._groups, plain.expr, Composition(self.expr)
        wiring = GroupWiring(group, self._form, spelling)
        code = generate_wired(plain, params, wiring, self._is_wide)
        whole.add(
            with_updates(code, group.program),
            [whole.places[name] for name in group.program.arrays],
            list(map(whole.place, group.program.results)),
            {name: self._form.size_parameters[name] for name in spelling.size_parameters},
            [whole.places[scalar.name] for scalar in group.program.scalars],
            group.program.size_parameters,
        )
        return whole.finish()


def generate_wired(space: Space, params: Params, wiring: Wiring, is_wide: bool = False) -> Code:
    """Generate a point of a fusible space, with `wiring` behind the arrays of its einsum."""
    assert space.is_fusible
    assert isinstance(space.expr, BatchedEinsum)
    twin = type(space)(wired(space.expr, wiring, is_wide), space.sizes, space.device, space.allowed)
    return twin.generate(params)


class FusedCpuSpace(FusedSpace, plain=CpuSpace):
    pass


class FusedElementSpace(FusedSpace, plain=ElementSpace):
    pass


class FusedTiledSpace(FusedSpace, plain=TiledSpace):
    pass


class FusedReductionSpace(FusedSpace, plain=ReductionSpace):
    pass
