"""Splitting a program until each part has code: a record's, a borrowed schedule's, or a default."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from feinsum.canonical import CanonicalForm, canonical_form, own_form
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Array, Sizes
from feinsum.expr.program import Program
from feinsum.plan.fusion import Group, Reach, find_groups, split_into_chains
from feinsum.recipe import Allowances, Code, TunedCode, format_settings
from feinsum.spaces.catalogue import CHAIN_SPACES, EINSUM_SPACES, Problem, applicable, borrow
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.fused import FUSED_SPACES, FusedSpace, generate_nest
from feinsum.spaces.single import by_promise, first_allowed_point
from feinsum.spaces.space import CodeLookup, Space


@dataclass(frozen=True)
class Part:
    program: Program
    form: CanonicalForm
    """In which the arguments of `code` count."""
    results: tuple[Array, ...]
    """In the order of the expression that `form` was made from."""
    code: Code
    origin: str


@dataclass(frozen=True)
class Splitter:
    sizes: Sizes
    device: Device
    allowed: Allowances
    stored: CodeLookup | None
    _defaults: dict[Hashable, tuple[Code, str]] = field(default_factory=dict)
    """Like parts, such as the layers of a network, are generated once."""

    def parts(self, program: Program, reach: Reach) -> Iterator[Part]:
        """In an order in which they can run."""
        if reach == Reach.CHAINS:
            yield from self._chained(program)
            return
        for group in find_groups(program, reach):
            try:
                yield self._whole(group, may_split=reach > Reach.NONE)
            except IllegalScheduleError:
                if reach == Reach.NONE:
                    yield self._nest(group)
                else:
                    yield from self.parts(group.program, Reach(reach - 1))

    def _chained(self, program: Program) -> Iterator[Part]:
        """Stretches that stay off the chip are grouped together, so that like ones become rows."""
        stretches = [
            (stretch, self._on_chip(stretch) if is_by_element else None)
            for stretch, is_by_element in split_into_chains(program)
        ]
        for is_off_chip, run in groupby(stretches, key=lambda pair: pair[1] is None):
            if is_off_chip:
                rest = program.part(one for stretch, _ in run for one in stretch.statements)
                yield from self.parts(rest, Reach.EINSUMS)
            else:
                yield from (part for _, part in run if part)

    def _on_chip(self, chain: Program) -> Part | None:
        """None if the chain does not fit, or is one einsum whose record will serve better."""
        form, (first, *others) = canonical_form(chain), find_groups(chain)
        if tuned := self._own_record(form):
            return Part(chain, form, chain.results, tuned, f"tuned, {_point(tuned)}")
        if not others and first.batch:
            has_lender = any(self._records(canonical_form(first.batch.einsum)))
            suits_loan = self.device.kind == "cpu" or not first.streams_more
            if first.is_plain or (has_lender and suits_loan and self._fused_spaces(form)):
                return None
        every = (kind(*self._problem(form)) for kind in CHAIN_SPACES)
        spaces: list[Space] = [one for one in every if one.applies() and one.beats_splitting()]
        return Part(chain, form, chain.results, *self._default(spaces)) if spaces else None

    def _whole(self, group: Group, may_split: bool) -> Part:
        """The part that is all of `group`, or IllegalScheduleError if it is better split."""
        if group.batch is None:
            return self._nest(group)
        plain, program = canonical_form(group.batch.einsum), group.program
        if group.is_plain:
            results = tuple(row.target for row in group.batch.rows)
            return Part(program, plain, results, *self._plain_code(plain))
        form = canonical_form(program)
        if tuned := self._own_record(form):
            return Part(program, form, program.results, tuned, f"tuned, {_point(tuned)}")
        spaces = {space.plain_kind.name: space for space in self._fused_spaces(form)}
        if group.batch.is_wide and spaces:  # no other route leaves its totals unrounded
            may_split = False
        for lender in self._records(plain):
            if lender.space not in spaces and may_split:
                raise IllegalScheduleError(
                    "the plain einsum is fastest on a route that cannot fuse"
                )
            with suppress(IllegalScheduleError, KeyError):
                code = spaces[lender.space].borrow(lender)
                if not self.allowed.objection(code.recipe, form.canonical_sizes(self.sizes)):
                    return Part(program, form, program.results, code, _loan(lender))
        best = applicable(EINSUM_SPACES, self._problem(plain))[0]
        if isinstance(best, DirectSpace) and best.has_one_stage and not spaces:
            return self._nest(group)
        if not spaces or (may_split and best.name not in spaces):
            raise IllegalScheduleError("the plain einsum is best left to a route that cannot fuse")
        return Part(program, form, program.results, *self._default(by_promise([*spaces.values()])))

    def _plain_code(self, form: CanonicalForm) -> tuple[Code, str]:
        if tuned := self._own_record(form):
            return tuned, _loan(tuned)
        for lender in self._records(form):
            with suppress(IllegalScheduleError):
                return borrow(lender, self._problem(form))[1], _loan(lender)
        key = form.key, *form.canonical_sizes(self.sizes).items()
        if key not in self._defaults:  # even finding the spaces that apply takes a while
            self._defaults[key] = self._default(applicable(EINSUM_SPACES, self._problem(form)))
        return self._defaults[key]

    def _nest(self, group: Group) -> Part:
        program = group.program
        code = generate_nest(group, self.device)
        return Part(program, own_form(program), program.results, code, "a loop nest")

    def _problem(self, form: CanonicalForm) -> Problem:
        return form.expr, form.canonical_sizes(self.sizes), self.device, self.allowed, self.stored

    def _fused_spaces(self, form: CanonicalForm) -> list[FusedSpace]:
        return [space for kind in FUSED_SPACES if (space := kind(*self._problem(form))).applies()]

    def _records(self, form: CanonicalForm) -> Iterator[TunedCode]:
        """Its own, and then those of its relatives."""
        sizes = form.canonical_sizes(self.sizes)
        for code in self.stored(form.expr, sizes) if self.stored else ():
            is_own = code.expr == form.expr
            if self.allowed.admits(code.recipe) and not (
                is_own and self.allowed.objection(code.recipe, sizes)
            ):
                yield code

    def _own_record(self, form: CanonicalForm) -> TunedCode | None:
        """A grouped record has split the same program, and would decide what is asked here."""
        best = next((code for code in self._records(form) if code.space != "grouped"), None)
        return best if best and best.expr == form.expr else None

    def _default(self, spaces: list[Space]) -> tuple[Code, str]:
        key = tuple((space.name, space.expr, *space.sizes.items()) for space in spaces)
        if key not in self._defaults:
            space, params = first_allowed_point(spaces)
            origin = f"untuned default, {space.name}({format_settings(params)})"
            self._defaults[key] = space.generate(params), origin
        return self._defaults[key]


def _point(tuned: TunedCode) -> str:
    return f"{tuned.space}({format_settings(tuned.params)})"


def _loan(lender: TunedCode) -> str:
    return f"borrowed from the record of the plain einsum {lender.expr.title}, {_point(lender)}"
