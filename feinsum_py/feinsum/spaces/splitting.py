"""A program is split until each part has code: a record's, a borrowed schedule's, or a default."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from feinsum.canonical import CanonicalForm, canonical_form, own_form
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Array, BatchedEinsum, Sizes
from feinsum.expr.program import Computation, Program
from feinsum.kernels.fused.group import generate_group
from feinsum.plan import concrete_extents, count_work
from feinsum.plan.fusion import FusionLevel, Group, find_groups, split_into_chains
from feinsum.plan.fusion.partial_sums import with_partial_sums
from feinsum.recipe import Allowances, Code, format_settings
from feinsum.spaces.base import PartResolver, Resolution, Space, default_point, fastest_first
from feinsum.spaces.compose import resolver_among
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.fused import FusedSpace
from feinsum.spaces.whole_chain import WholeChainSpace
from feinsum.store import TunedPoint

_LONG_SUM = 2**13


@dataclass(frozen=True)
class Part:
    program: Program
    form: CanonicalForm
    """The arguments of `code` count in this form."""
    results: tuple[Array, ...]
    """The results are in the order of the expression that `form` was made from."""
    code: Code
    origin: str


@dataclass(frozen=True)
class Splitter:
    sizes: Sizes
    device: Device
    allowed: Allowances
    resolver: PartResolver
    seconds: Sequence[float]
    """The parts that are aimed at are guessed to take so long."""
    _resolved: dict[Hashable, Resolution] = field(default_factory=dict)
    """Like parts, such as the layers of a network, are generated once."""

    def parts(self, program: Program, level: FusionLevel) -> Iterator[Part]:
        """Give the parts in an order in which they can run."""
        if level == FusionLevel.CHAINS:
            yield from self._chained(with_partial_sums(program))
            return
        for group in find_groups(program, level):
            try:
                yield self._whole(group, may_split=level > FusionLevel.NONE)
            except IllegalScheduleError:
                if level == FusionLevel.NONE:
                    yield self._nest(group)
                else:
                    yield from self.parts(group.program, FusionLevel(level - 1))

    def _chained(self, program: Program) -> Iterator[Part]:
        """Stretches that stay off the chip are grouped together, so that like ones become rows."""
        stretches = [
            (stretch, self._on_chip(stretch) if is_by_element else None)
            for stretch, is_by_element in split_into_chains(program)
        ]
        for is_off_chip, run in groupby(stretches, key=lambda pair: pair[1] is None):
            if is_off_chip:
                rest = program.part(one for stretch, _ in run for one in stretch.statements)
                yield from self.parts(rest, FusionLevel.EINSUMS)
            else:
                yield from (part for _, part in run if part)

    def _on_chip(self, chain: Program) -> Part | None:
        """Give None if the chain does not fit, or is one einsum whose record will serve better."""
        form, (first, *others) = canonical_form(chain), find_groups(chain)
        if part := self._tuned(chain, form):
            return part
        if not others and first.batch:
            has_record = any(self._tuned_points(canonical_form(first.batch.einsum)))
            suits_record = self.device.kind == "cpu" or not first.streams_more
            if first.is_plain or (has_record and suits_record and self._fused_spaces(form)):
                return None
        every = self._resolver_of(form).open_spaces(*self._request(form))
        chained = (one for one in every if isinstance(one, WholeChainSpace) and one.applies())
        spaces = [one for one in chained if one.beats_splitting()]
        return self._default(chain, form, spaces) if spaces else None

    def _whole(self, group: Group, may_split: bool) -> Part:
        """Make all of `group` one part, or raise IllegalScheduleError if it is better split."""
        if group.batch is None:
            return self._nest(group)
        plain, program = canonical_form(group.batch.einsum), group.program
        if group.is_plain:
            return self._plain(group, plain)
        form = canonical_form(program)
        if part := self._tuned(program, form):
            return part
        spaces = {space.plain_kind.name: space for space in self._fused_spaces(form)}
        if group.batch.is_wide and spaces:  # no other route leaves its totals unrounded
            may_split = False
        if may_split and group.crosses_rows and self._needs_split_k(group.batch.einsum):
            raise IllegalScheduleError(
                "an epilogue across rows would leave their sums to one block"
            )
        if part := self._borrowing(program, plain, spaces, may_split):
            return part
        best = next(self._resolver_of(form).fastest_first(*self._request(plain)))
        if isinstance(best, DirectSpace) and best.has_one_stage and not spaces:
            return self._nest(group)
        if not spaces or (may_split and best.name not in spaces):
            raise IllegalScheduleError("the plain einsum is best left to a route that cannot fuse")
        return self._default(program, form, [*spaces.values()])

    def _borrowing(
        self,
        program: Program,
        plain: CanonicalForm,
        spaces: Mapping[str, FusedSpace],
        may_split: bool,
    ) -> Part | None:
        """Fuse into the schedule of the plain einsum's record, if it has one."""
        form = canonical_form(program)
        for point in self._tuned_points(plain):
            if point.record.space not in spaces and may_split:
                raise IllegalScheduleError(
                    "the plain einsum is fastest on a route that cannot fuse"
                )
            with suppress(IllegalScheduleError, KeyError):
                code = spaces[point.record.space].borrow(point)
                if not self.allowed.objection(code.recipe, form.canonical_sizes(self.sizes)):
                    return Part(program, form, program.results, code, _borrowed(point))
        return None

    def _needs_split_k(self, einsum: BatchedEinsum) -> bool:
        extents = concrete_extents(einsum, self.sizes)
        entries = math.prod(extents[index] for index in einsum.output)
        is_long = math.prod(extents.values()) >= _LONG_SUM * entries
        return self.device.kind == "gpu" and is_long and entries < self.device.limits.units

    def _plain(self, group: Group, form: CanonicalForm) -> Part:
        assert group.batch is not None
        if (key := self._key(form)) not in self._resolved:
            self._resolved[key] = self._resolver_of(form).resolve(*self._request(form))
        found, results = self._resolved[key], tuple(row.target for row in group.batch.rows)
        origin = _borrowed(found.source) if found.source else _untuned(found)
        return Part(group.program, form, results, found.code, origin)

    def _tuned(self, program: Program, form: CanonicalForm) -> Part | None:
        """A grouped record has split the same program, and would decide what is asked here."""
        for found in self.resolver.tuned(*self._request(form), whole=True):
            origin = f"tuned, {found.space}({format_settings(found.params)})"
            return Part(program, form, program.results, found.code, origin)
        return None

    def _default(self, program: Program, form: CanonicalForm, spaces: Sequence[Space]) -> Part:
        if (key := (self._key(form), *(one.name for one in spaces))) not in self._resolved:
            space, params = default_point(fastest_first(spaces) if spaces[1:] else spaces)
            self._resolved[key] = Resolution(space.name, params, space.generate(params))
        found = self._resolved[key]
        return Part(program, form, program.results, found.code, _untuned(found))

    def _nest(self, group: Group) -> Part:
        program = group.program
        code = generate_group(group, self.device)
        return Part(program, own_form(program), program.results, code, "a loop nest")

    def _resolver_of(self, form: CanonicalForm) -> PartResolver:
        work = count_work(form.expr, form.canonical_sizes(self.sizes))
        return resolver_among(self.resolver, Nominal.of(self.device).seconds(work), self.seconds)

    def _request(self, form: CanonicalForm) -> tuple[Computation, Sizes, Allowances]:
        return form.expr, form.canonical_sizes(self.sizes), self.allowed

    def _key(self, form: CanonicalForm) -> Hashable:
        return form.key, *form.canonical_sizes(self.sizes).values()

    def _tuned_points(self, form: CanonicalForm) -> Iterator[TunedPoint]:
        return self.resolver.tuned_points(*self._request(form))

    def _fused_spaces(self, form: CanonicalForm) -> list[FusedSpace]:
        every = self._resolver_of(form).open_spaces(*self._request(form))
        return [one for one in every if isinstance(one, FusedSpace) and one.applies()]


def _untuned(default: Resolution) -> str:
    return f"untuned default, {default.space}({format_settings(default.params)})"


def _borrowed(point: TunedPoint) -> str:
    settings = f"{point.record.space}({format_settings(point.record.params)})"
    return f"borrowed from the record of the plain einsum {point.expr.title}, {settings}"
