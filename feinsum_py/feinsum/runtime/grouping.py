"""Saying which statements of a program share a kernel, and what that saves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from feinsum.canonical import canonical_form
from feinsum.expr import Sizes
from feinsum.expr.program import Program
from feinsum.expr.program.formulas import Statement, free_extents
from feinsum.expr.program.normal import normal_form
from feinsum.expr.program.printing import format_statement
from feinsum.plan import count_bytes
from feinsum.plan.fusion import find_batches, find_groups
from feinsum.plan.fusion.partial_sums import with_partial_sums
from feinsum.plan.phases import Addition
from feinsum.recipe import Grouping, Recipe, evaluate
from feinsum.store.vocabulary import Vocabulary

_LENDER = re.compile(r"plain einsum (.+?), (\w+)\(")


@dataclass(frozen=True)
class FusedGroup:
    statements: tuple[str, ...]
    einsums: tuple[str, ...]
    bytes: int
    origin: str

    @classmethod
    def adding(cls, addition: Addition, sizes: Sizes) -> Self:
        """Describe a deterministic kernel's addition, whose inverse is taken to be int32."""
        into, source, extents = addition.into, addition.source, free_extents(addition.into)
        text = format_statement(Statement(source.array, source.indices, source, into))
        values = evaluate(source.array.shape, sizes) + evaluate(into.array.shape, sizes)
        counts = (
            [extents[i] for i in addition.indices],
            [into.array.shape[k] for k in addition.picked],
        )
        inverse = sum(evaluate(tuple(count), sizes) for count in counts)
        return cls(
            (text,), ("sums in a fixed order",), values * into.dtype.itemsize + 4 * inverse, ""
        )


@dataclass(frozen=True)
class Fusion:
    groups: tuple[FusedGroup, ...]
    unfused_bytes: int
    """These bytes would move were each statement of the normal form a kernel of its own."""

    @classmethod
    def of(cls, program: Program, sizes: Sizes, recipe: Recipe | None) -> Self:
        """Describe the fusion in `recipe`; without one, as far as can be told without a device."""
        form, normal = canonical_form(program), normal_form(program)
        assert isinstance(form.expr, Program)
        assert isinstance(form.spelt, Program)
        canonical, at = form.expr, form.canonical_sizes(sizes)
        named = {one.target.name: one for one in normal.statements}
        spelt = {
            ours.target: theirs
            for ours, theirs in zip(canonical.statements, form.spelt.statements, strict=True)
        }
        groupings, unfused = _groupings(canonical, recipe), canonical.statements
        staged = with_partial_sums(canonical)
        staged_names = {target.name for target in staged.definitions}
        canonical = (
            staged if staged_names <= {t for g in groupings for t in g.targets} else canonical
        )
        parts = [
            [one for one in canonical.statements if one.target.name in g.targets] for g in groupings
        ]
        passed_on = {array for part in parts for array in Program(tuple(part), ()).arrays.values()}
        groups = []
        for statements, (targets, origin) in zip(parts, groupings, strict=True):
            stored = {
                s.result: None for s in statements if s.result in {*passed_on, *canonical.results}
            }
            part, names = (
                Program(tuple(statements), tuple(stored)),
                set(map(form.arrays.get, targets)),
            )
            texts = tuple(format_statement(one) for name, one in named.items() if name in names)
            if len(names & named.keys()) == len(statements):
                shown = Program(tuple(spelt[one.target] for one in statements), ())
            else:  # it has partial sums, which the user did not write
                shown = part
            origin = _respelt_origin(origin, shown)
            groups.append(FusedGroup(texts, tuple(_einsums(shown)), count_bytes(part, at), origin))
        alone = (Program((one,), (one.result,)) for one in unfused)
        return cls(tuple(groups), sum(count_bytes(one, at) for one in alone))

    @property
    def bytes(self) -> int:
        return sum(group.bytes for group in self.groups)

    @property
    def bytes_saved(self) -> int:
        return self.unfused_bytes - self.bytes

    def to_json(self) -> dict[str, Any]:
        return {"groups": [vars(group) for group in self.groups], "bytes_saved": self.bytes_saved}

    def __str__(self) -> str:
        lines = []
        for number, group in enumerate(self.groups, 1):
            work = "; ".join(group.einsums) or "pointwise"
            lines.append(f"group {number}: {work}; moves {group.bytes:,} bytes")
            lines += [f"  {text}" for text in (*group.statements, group.origin) if text]
        effect = "added by fusion" if self.bytes_saved < 0 else "saved by fusion"
        saving = f"{abs(self.bytes_saved):,} bytes {effect}"
        return "\n".join([*lines, f"{saving}, of {self.unfused_bytes:,} without it"])


def _groupings(canonical: Program, recipe: Recipe | None) -> tuple[Grouping, ...]:
    if recipe and recipe.groupings:
        return recipe.groupings
    parts = [canonical] if recipe else [group.program for group in find_groups(canonical)]
    return tuple(Grouping(tuple(target.name for target in part.definitions), "") for part in parts)


def _einsums(part: Program) -> Iterator[str]:
    for _, rows in find_batches(part):
        assert rows[0].einsum is not None
        yield f"{rows[0].einsum.title}, {len(rows)} row{'s' * (len(rows) > 1)}"


def _respelt_origin(origin: str, part: Program) -> str:
    """Put the words that a recipe has for the origin of a group's kernel in the group's names."""
    if lender := _LENDER.search(origin):
        titles = [canonical_form(batch.einsum).expr.title for batch in find_batches(part)]
        if titles != [lender[1]]:  # a neighbour, whose parameters are in its own subscripts
            return f"borrowed from the record of a neighbour of the plain einsum, in {lender[2]}"
        origin = origin.replace(f" {lender[1]}", "", 1)
    return Vocabulary.of_program(part).text(origin)
