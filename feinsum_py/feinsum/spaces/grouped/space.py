"""The grouped space, as the tuner sees it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product

from feinsum.canonical import canonical_form
from feinsum.expr import Array, BatchedEinsum
from feinsum.expr.program import Computation, Program
from feinsum.plan import count_work
from feinsum.plan.fusion import Reach, find_batches, find_groups, split_into_chains
from feinsum.recipe import Argument, Code, Grouping, Params, ParamValue
from feinsum.spaces.catalogue import WHOLE_PROGRAM_SPACES, applicable
from feinsum.spaces.composed import ComposedSpace, Subproblem
from feinsum.spaces.composition import Composition
from feinsum.spaces.grouped.parts import Part, Splitter
from feinsum.spaces.nominal import Nominal
from feinsum.spaces.single import single_step_spaces
from feinsum.spaces.space import Assessment, ProgramSpace, Space


class GroupedSpace(ComposedSpace, ProgramSpace):
    """Its points fuse less and less, so that measuring can tell where fusing does not pay."""

    name = "grouped"
    version = 1
    expr: Program

    def applies(self) -> bool:
        return True

    @cached_property
    def _outlines(self) -> Mapping[str, list[Program]]:
        """For each reach that makes a difference, the parts that it aims at."""
        found = {}
        chains = split_into_chains(self.expr)
        if any(chain.is_by_element for chain in chains):
            found["chains"] = [chain.program for chain in chains]
        seen = []
        for reach in (Reach.EINSUMS, Reach.ROWS, Reach.NONE):
            if (parts := [group.program for group in find_groups(self.expr, reach)]) not in seen:
                seen.append(parts)
                found[reach.name.lower()] = parts
        return found

    def decompositions(self) -> list[list[Subproblem]]:
        outlines = (
            parts for parts in self._outlines.values() if len(parts) > 1 or _plain(parts[0])
        )
        return [[self._subproblem(_plain(part) or part) for part in parts] for parts in outlines]

    def _subproblem(self, expr: Computation) -> Subproblem:
        form = canonical_form(expr)
        is_pointwise = isinstance(expr, Program) and not find_batches(expr)
        return Subproblem(form, form.canonical_sizes(self.sizes), not is_pointwise)

    def spaces_of(self, subproblem: Subproblem) -> list[Space]:
        expr, sizes = subproblem.form.expr, subproblem.sizes
        if isinstance(expr, Program):
            return applicable(
                WHOLE_PROGRAM_SPACES, (expr, sizes, self.device, self.allowed, self.stored)
            )
        return single_step_spaces(expr, sizes, self.device, self.allowed)

    def looked_up(self) -> list[Subproblem]:
        einsums = (batch.einsum for batch in find_batches(self.expr))
        return [*super().looked_up(), self._subproblem(self.expr), *map(self._subproblem, einsums)]

    def parameters(self) -> Mapping[str, tuple[ParamValue, ...]]:
        return {
            "fusion": tuple(self._outlines),
            "library": (0, 1) if self.allowed.library else (0,),
            "tf32": (0, 1) if self.allowed.tf32 else (0,),
        }

    def assess(self, params: Params) -> Assessment:
        point, nominal = self.complete(params), Nominal.of(self.device)
        parts = self._outlines[str(point["fusion"])]
        return Assessment(point, sum(nominal.seconds(count_work(one, self.sizes)) for one in parts))

    def starting_points(self, seed: int = 0) -> list[Params]:
        choices = self.parameters()
        points = product(choices["tf32"][::-1], choices["library"][::-1], choices["fusion"])
        return [{"fusion": fusion, "library": blas, "tf32": tf32} for tf32, blas, fusion in points]

    def parts(self, params: Params) -> list[Part]:
        point = self.complete(params)
        allowed = replace(self.allowed, library=bool(point["library"]), tf32=bool(point["tf32"]))
        splitter = Splitter(self.sizes, self.device, allowed, self.stored)
        return list(splitter.parts(self.expr, Reach[str(point["fusion"]).upper()]))

    def generate(self, params: Params) -> Code:
        program, whole = self.expr, Composition(self.expr)
        places = {
            **{name: Argument("input", k) for k, name in enumerate(program.arrays)},
            **{one.name: Argument("scalar", k) for k, one in enumerate(program.scalars)},
            **{one.name: Argument("output", k) for k, one in enumerate(program.results)},
        }

        def place(result: Array) -> Argument:
            if result.name not in places:
                places[result.name] = whole.scratch_of(result.shape, result.dtype)
            return places[result.name]

        parts = self.parts(params)
        for part in parts:
            form = part.form
            whole.add(
                part.code,
                [places[form.arrays[name]] for name in form.expr.arrays],
                [place(part.results[row]) for row in form.rows],
                form.size_parameters,
                [places[form.arrays[one.name]] for one in form.expr.scalars],
            )
        code = whole.finish()
        groups = tuple(
            Grouping(tuple(one.name for one in part.program.definitions), part.origin)
            for part in parts
        )
        return replace(code, recipe=replace(code.recipe, groupings=groups))


def _plain(part: Program) -> BatchedEinsum | None:
    """The batched einsum that is all of `part`, if there is one."""
    first, *others = find_groups(part)
    return first.batch.einsum if first.batch and first.is_plain and not others else None
