"""What runs for an expression is its record, else a neighbour's parameters, else the default.

Expressions are canonical, and sizes are in their names. Only generating code loads loopy.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from feinsum.canonical import respell_like
from feinsum.device import Device, can_compute
from feinsum.errors import DatabaseError, DtypeError, IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Code, Params
from feinsum.spaces.base import Resolution, Space, default_point, fastest_first
from feinsum.spaces.transfer import transfer
from feinsum.store import Record, StoredRecords, TunedPoint, rank_for, read_sound_code

_MOST_NEIGHBOURS = 4
_LARGE_SHARE = 0.5


@dataclass(frozen=True)
class Resolver:
    """With `whole`, its methods leave out the composed spaces, as the parts of those need."""

    device: Device
    stored: StoredRecords | None = None
    effort: float = field(default=1.0, kw_only=True)
    """Searches for a default spend this part of their usual assessments."""

    def for_share(self, share: float) -> "Resolver":
        """Give the resolver of a part that takes this share of the time, and so deserves less."""
        return replace(self, effort=self.effort * min(1.0, math.sqrt(share / _LARGE_SHARE)))

    def resolve(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> Resolution:
        return next(self.resolutions(expr, sizes, allowed, whole=whole))

    def resolutions(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> Iterator[Resolution]:
        """Give what should run, and then what is next best, for a caller that cannot build it."""
        yield from self.tuned(expr, sizes, allowed, whole=whole)
        yield (untuned := self._untuned(expr, sizes, allowed, whole))
        if untuned.code.recipe.gemms:  # the library need not be installed
            yield self._untuned(expr, sizes, replace(allowed, library=False), whole)

    def fusible_point(
        self, expr: BatchedEinsum, sizes: Sizes, allowed: Allowances
    ) -> tuple[Space, Params] | None:
        """Choose by the same rules among the spaces that can carry producers and an epilogue."""
        for point in self.tuned_points(expr, sizes, allowed):
            with suppress(IllegalScheduleError):
                if _kind_of(point.record).is_fusible:
                    return self.open_point(point, expr, sizes, allowed)
        spaces = [s for s in self.open_spaces(expr, sizes, allowed) if s.is_fusible and s.applies()]
        return default_point(fastest_first(spaces)) if spaces else None

    # Records

    def tuned_points(
        self, expr: Computation, sizes: Sizes, allowed: Allowances
    ) -> Iterator[TunedPoint]:
        """Give the expression's own allowed records, best first, and then its neighbours'."""
        yield from (TunedPoint(expr, record) for record in self._allowed(expr, sizes, allowed))
        yield from self._neighbours(expr, sizes, allowed)

    def tuned(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> Iterator[Resolution]:
        """Give the code of each of the expression's own records that can be used, best first."""
        for record in self._allowed(expr, sizes, allowed):
            point = TunedPoint(expr, record)
            if not (whole and _is_composed(record)) and (code := self._code_of(point, allowed)):
                yield Resolution(record.space, record.params, code, point)

    def regenerate(self, point: TunedPoint, allowed: Allowances) -> Code:
        """Generate a record's code from its parameters, or raise IllegalScheduleError."""
        space, params = self.open_point(point, point.expr, point.record.sizes, allowed)
        return space.generate(params)

    def _own(self, expr: Computation) -> Sequence[Record]:
        return self.stored.own(expr) if self.stored else ()

    def _allowed(self, expr: Computation, sizes: Sizes, allowed: Allowances) -> Iterator[Record]:
        for record in rank_for(self.device, self._own(expr), sizes):
            if reason := allowed.objection(record.recipe, sizes):
                self.passed_over(record, reason)
            else:
                yield record

    def _neighbours(self, expr: Computation, sizes: Sizes, allowed: Allowances) -> list[TunedPoint]:
        nearest = self.stored.neighbours(expr, sizes) if self.stored else ()
        return [one for one in nearest if allowed.admits(one.record.recipe)][:_MOST_NEIGHBOURS]

    def _code_of(self, point: TunedPoint, allowed: Allowances) -> Code | None:
        try:
            return self._read(point)
        except DatabaseError as fault:
            try:
                code = self.regenerate(point, allowed)
            except IllegalScheduleError as reason:
                self.passed_over(point.record, f"{fault}, and {reason}")
                return None
            self._regenerated(point.record, str(fault))
            return code

    def _read(self, point: TunedPoint) -> Code:
        return read_sound_code(point.record, point.expr)

    def passed_over(self, record: Record, reason: str) -> None:
        """A subclass may keep the reason, for `explain`."""

    def _regenerated(self, record: Record, reason: str) -> None:
        """A subclass may keep the reason, for `explain`."""

    # Spaces

    def open_spaces(self, expr: Computation, sizes: Sizes, allowed: Allowances) -> list[Space]:
        """Open each built-in space for this kind of expression, whether it applies or not."""
        from feinsum.spaces.registry import SPACES

        kinds = (kind for kind in SPACES.values() if isinstance(expr, kind.takes))
        return [kind(expr, sizes, self.device, allowed, self._for_parts) for kind in kinds]

    def spaces(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> list[Space]:
        """List the spaces that apply, fastest first by their estimates."""
        return list(self.fastest_first(expr, sizes, allowed, whole=whole))

    def fastest_first(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> Iterator[Space]:
        """Give the spaces that apply one by one, which spares most of their estimates."""
        if not can_compute(self.device, expr):
            raise DtypeError(f"{self.device} ({self.device.name}) has no float64 arithmetic")
        spaces = self.open_spaces(expr, sizes, allowed)
        return fastest_first(space for space in spaces if not (whole and space.is_composed))

    def default(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, *, whole: bool = False
    ) -> Resolution:
        space, params = default_point(self.fastest_first(expr, sizes, allowed, whole=whole))
        return Resolution(space.name, params, space.generate(params))

    def open_point(
        self,
        point: TunedPoint,
        expr: Computation,
        sizes: Sizes,
        allowed: Allowances,
        pinned: Params | None = None,
    ) -> tuple[Space, Params]:
        """Find a record's space and point for `expr`, or raise IllegalScheduleError.

        The space has `expr` in the record's subscripts, to which its parameters refer. That of the
        expression's own record has the sizes at which it was timed.
        """
        tuned_for, record = point
        if tuned_for == expr:
            sizes = {name: record.sizes[name] for name in expr.size_parameters}
        elif isinstance(expr, BatchedEinsum) and isinstance(tuned_for, BatchedEinsum):
            expr = respell_like(expr, tuned_for)
        kind, as_tuned = _kind_of(record), replace(allowed, tf32=record.recipe.tf32)
        space = kind(expr, sizes, self.device, as_tuned, self._for_parts)
        if not (isinstance(expr, kind.takes) and space.applies()):
            raise IllegalScheduleError("its space does not apply on this device")
        params = transfer(record.params, tuned_for, record.sizes, space)
        return space, space.assess({**params, **(pinned or {})}).params

    @property
    def _for_parts(self) -> "Resolver":
        return self

    def _untuned(
        self, expr: Computation, sizes: Sizes, allowed: Allowances, whole: bool
    ) -> Resolution:
        for point in self._neighbours(expr, sizes, allowed):
            if not (whole and _is_composed(point.record)):
                with suppress(IllegalScheduleError):
                    return self._borrow(point, expr, sizes, allowed)
        return self.default(expr, sizes, allowed, whole=whole)

    def _borrow(
        self, point: TunedPoint, expr: Computation, sizes: Sizes, allowed: Allowances
    ) -> Resolution:
        from feinsum.spaces.compose import respelt_code

        space, params = self.open_point(point, expr, sizes, allowed)
        code = respelt_code(space.generate(params), space.expr, expr)
        if objection := allowed.objection(code.recipe, sizes):
            raise IllegalScheduleError(objection)
        return Resolution(space.name, params, code, point)


def _kind_of(record: Record) -> type[Space]:
    from feinsum.spaces.registry import space_named

    kind = space_named(record.space)
    if kind.version != record.space_version:
        raise IllegalScheduleError(
            f"its space is now version {kind.version}, not {record.space_version}"
        )
    return kind


def _is_composed(record: Record) -> bool:
    from feinsum.spaces.registry import SPACES

    return record.space in SPACES and SPACES[record.space].is_composed
