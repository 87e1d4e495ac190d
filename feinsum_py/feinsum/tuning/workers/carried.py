"""What the database holds for a composed space's parts, for a builder that cannot read it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

from feinsum.errors import DatabaseError
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Code
from feinsum.resolve import Resolver
from feinsum.spaces.compose import ComposedSpace
from feinsum.store import Record, TunedPoint, read_sound_code

_MOST_POINTS_OF_A_PART = 8


@dataclass(frozen=True)
class CarriedResolver(Resolver):
    """This resolver holds no path of the machine that made it."""

    points: Mapping[Computation, Sequence[TunedPoint]] = field(default_factory=dict, hash=False)
    codes: Mapping[Record, Code] = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, space: ComposedSpace) -> Self:
        points: dict[Computation, list[TunedPoint]] = {}
        codes = {}
        for part in {part.identity: part for part in space.looked_up()}.values():
            expr = part.form.expr
            found = space.resolver.tuned_points(expr, part.sizes, space.allowed)
            for tuned_for, record in islice(found, _MOST_POINTS_OF_A_PART):
                pathless = replace(record, kernel_paths=())
                points.setdefault(expr, []).append(TunedPoint(tuned_for, pathless))
                if tuned_for == expr:
                    with suppress(DatabaseError):  # the builder then generates it again
                        codes[pathless] = read_sound_code(record, expr)
        return cls(space.device, None, points, codes)

    def _own(self, expr: Computation) -> Sequence[Record]:
        return [one.record for one in self.points.get(expr, ()) if one.expr == expr]

    def _neighbours(self, expr: Computation, sizes: Sizes, allowed: Allowances) -> list[TunedPoint]:
        others = (one for one in self.points.get(expr, ()) if one.expr != expr)
        return [one for one in others if allowed.admits(one.record.recipe)]

    def _read(self, point: TunedPoint) -> Code:
        if point.record not in self.codes:
            raise DatabaseError("its kernels were not sent")
        return self.codes[point.record]
