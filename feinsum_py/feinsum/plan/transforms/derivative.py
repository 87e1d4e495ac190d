"""What both modes of differentiation share: their arguments, their names and their result."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError
from feinsum.expr import Array, Indices
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Computation, Formula, Program
from feinsum.expr.program.formulas import children, unused_name
from feinsum.expr.program.tokens import did_you_mean
from feinsum.plan.transforms.algebra import spread, zero
from feinsum.plan.transforms.draft import DerivativeDraft
from feinsum.plan.transforms.rewriting import Mention, named_program, renamed
from feinsum.plan.transforms.rules import is_locally_constant

Names: TypeAlias = Iterable[str] | str | None


@dataclass(frozen=True)
class Derivative:
    """A derivative is a program, with the relation of its arrays to those of the original."""

    program: Program
    seeds: Mapping[str, str]
    """This holds the name under which each tangent or cotangent is given, by its array's name."""
    results: tuple[str, ...]
    """These name the arrays whose derivatives the program returns."""
    zeros: frozenset[str]
    """These of them are zero, whatever the data."""
    originals: Mapping[str, Array]
    """These stand for the original's results, if the program computes them or is given them."""

    @cached_property
    def read_originals(self) -> dict[str, Array]:
        return {name: one for name, one in self.originals.items() if self.program.readers.get(one)}

    def without_zeros(self) -> "Derivative":
        """Leave out the results that are always zero, which may be all of them."""
        pairs = zip(self.results, self.program.results, strict=True)
        kept = {name: result for name, result in pairs if name not in self.zeros}
        program = Program.of(self.program.statements, kept.values(), self.program.declarations)
        return replace(self, program=program, results=tuple(kept), zeros=frozenset())

    def given_originals(self) -> "Derivative":
        """Take the original's results as inputs, for a caller that still has them."""
        program, read = self.program, self.read_originals
        taken = {*program.inputs, *(array.name for array in program.readers)}
        names = _unused_names({one.name: f"{one.name}_value" for one in read.values()}, taken)
        given = {name: replace(one, name=names[one.name]) for name, one in read.items()}
        rest = (
            one for one in renamed(program, names).statements if one.result not in given.values()
        )
        declarations = (*program.declarations, *given.values())
        program = Program.of(list(rest), program.results, declarations)
        return replace(self, program=program, originals=given)


class Differentiation:
    """This holds what a mode starts from. Seeds and results choose their names first."""

    def __init__(self, expr: Computation, wrt: Names, outputs: Names, *, is_reverse: bool) -> None:
        program = named_program(expr)
        read = (*program.arrays.values(), *program.scalars)
        usual = [one for one in dict.fromkeys((*program.declarations, *read)) if one in read]
        inputs = _chosen("input", wrt, program.inputs, usual)
        results = _chosen("output", outputs, {r.name: r for r in program.results}, program.results)
        totals = (one for one in program.accumulators if one in program.readers)
        self._given = {one.name: one for one in (*program.declarations, *usual, *totals, *inputs)}
        self._sources, self._ends = (results, inputs) if is_reverse else (inputs, results)
        self.suffix = "_bar" if is_reverse else "_dot"

        taken = {*self._given, *program.size_parameters}
        seeds = self._derived(self._sources, taken, {})
        # The tangent of a total is a total too, and starts from the tangent of its first value.
        ends = self._derived(self._ends, taken, {} if is_reverse else seeds)
        computed = {one.name for one in (*program.definitions, *program.accumulators)}
        clashes, taken = sorted((computed & taken) - self._given.keys()), taken | computed
        names = _unused_names({name: name for name in clashes}, taken)

        def in_draft(found: Mapping[Array, Array]) -> dict[Array, Array]:
            return {replace(a, name=names.get(a.name, a.name)): d for a, d in found.items()}

        self.seeds, self.results = in_draft(seeds), in_draft(ends)
        primal = renamed(program, names)
        self._originals = dict(zip((r.name for r in program.results), primal.results, strict=True))
        self.draft = DerivativeDraft(primal, taken)
        self._active = set(inputs)
        for statement in self.draft.primal:
            if self.is_active(statement.value):
                self._active.add(statement.result)

    def _derived(
        self, arrays: Sequence[Array], taken: set[str], known: Mapping[Array, Array]
    ) -> dict[Array, Array]:
        found = {}
        for array in arrays:
            name = unused_name(array.name + self.suffix, taken)
            found[array] = known.get(array) or replace(array, name=name)
            taken.add(found[array].name)
        return found

    def is_active(self, part: Formula | Array) -> bool:
        """Tell whether it changes with the inputs with respect to which the derivative is taken."""
        if isinstance(part, Array | Mention):
            return (part if isinstance(part, Array) else part.array) in self._active
        return not is_locally_constant(part) and any(map(self.is_active, children(part)))

    def finish(self) -> Derivative:
        """Return the derivative, in which a result that has no statement yet is zero."""
        written, zeros = {statement.result for statement in self.draft.statements}, set()
        for array, result in zip(self._ends, self.results.values(), strict=True):
            if result not in written:
                axes = dict(zip(plain_indices(result), result.shape, strict=True))
                self.draft.assign(result.name, tuple(axes), spread(zero(result.dtype), axes))
                zeros.add(array.name)
        seeds = self.seeds.values()
        extremes = {one.target for one in self.draft.primal if one.is_extreme}
        declarations = [*self._given.values(), *seeds]
        return Derivative(
            Program.of(self.draft.statements, self.results.values(), declarations),
            {array.name: seed.name for array, seed in zip(self._sources, seeds, strict=True)},
            tuple(array.name for array in self._ends),
            frozenset(zeros),
            # An extreme is found again only among the very terms that it was taken from.
            {name: one for name, one in self._originals.items() if one not in extremes},
        )


def plain_indices(array: Array) -> Indices:
    return tuple(f"i{axis}" for axis in range(len(array.shape)))


def _unused_names(stems: Mapping[str, str], taken: set[str]) -> dict[str, str]:
    """Find a name like each stem, and add it to those that are `taken`."""
    names = {}
    for key, stem in stems.items():
        names[key] = unused_name(stem, taken)
        taken.add(names[key])
    return names


def _chosen(
    role: str, names: Names, known: Mapping[str, Array], usual: Iterable[Array]
) -> list[Array]:
    if names is None:
        found = [array for array in usual if is_inexact(array.dtype)]
    elif isinstance(names, Iterable):
        listed = [names] if isinstance(names, str) else names
        found = [_array_named(role, name, known) for name in listed]
    else:
        raise ArgumentTypeError(f"the {role}s must be a list of names, not {names!r}")
    if not found:
        raise ArgumentError(f"a derivative needs at least one real or complex {role}")
    if twice := next((one for k, one in enumerate(found) if one in found[:k]), None):
        raise ArgumentError(f"the {role} {twice.name!r} is listed twice")
    return found


def _array_named(role: str, name: object, known: Mapping[str, Array]) -> Array:
    if not isinstance(name, str):
        raise ArgumentTypeError(f"the {role}s must be a list of names, and {name!r} is not one")
    if name not in known:
        hint = did_you_mean(name, known) or f": choose from {', '.join(known)}"
        raise ArgumentError(f"there is no {role} {name!r}{hint}")
    if not is_inexact(known[name].dtype):
        raise DtypeError(f"only real and complex arrays have derivatives, unlike {known[name]}")
    return known[name]
