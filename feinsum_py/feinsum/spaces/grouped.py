"""The grouped space runs any program as fused kernels, with scratch between them.

- `fusion`: a kernel takes whole `chains`; `einsums` with their producers and epilogue; `rows`,
  which is the same with no epilogue across rows; or `none` of the work around an einsum.
- `library`, `tf32`: 1 if the parts may use it.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product

from feinsum.expr import BatchedEinsum
from feinsum.expr.program import Computation, Program
from feinsum.plan import count_work
from feinsum.plan.fusion import FusionLevel, find_batches, find_groups, split_into_chains
from feinsum.plan.fusion.partial_sums import with_partial_sums
from feinsum.recipe import Code, Grouping, Params
from feinsum.spaces.base import Assessment, Choices, ProgramSpace
from feinsum.spaces.compose import ComposedSpace, Composition, Subproblem
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.splitting import Part, Splitter


class GroupedSpace(ComposedSpace, ProgramSpace):
    """Its points fuse less and less, so that measuring can tell where fusing does not pay."""

    name = "grouped"
    version = 1
    expr: Program

    def applies(self) -> bool:
        return True

    def estimated_seconds(self) -> float:
        """It goes first: it finds the best whole kernel too, and borrows records besides."""
        return 0.0

    @cached_property
    def _splits(self) -> Mapping[str, list[Program]]:
        """List the parts that each level of fusion aims at, if it makes a difference."""
        found = {}
        chains = split_into_chains(with_partial_sums(self.expr))
        if any(chain.is_by_element for chain in chains):
            found["chains"] = [chain.program for chain in chains]
        seen = []
        for level in (FusionLevel.EINSUMS, FusionLevel.ROWS, FusionLevel.NONE):
            if (parts := [group.program for group in find_groups(self.expr, level)]) not in seen:
                seen.append(parts)
                found[level.name.lower()] = parts
        return found

    def decompositions(self) -> list[list[Subproblem]]:
        splits = (parts for parts in self._splits.values() if len(parts) > 1 or _plain(parts[0]))
        return [[self._subproblem(_plain(part) or part) for part in parts] for parts in splits]

    def _subproblem(self, expr: Computation) -> Subproblem:
        is_pointwise = isinstance(expr, Program) and not find_batches(expr)
        return Subproblem.of(expr, self.sizes, is_tunable=not is_pointwise)

    def looked_up(self) -> list[Subproblem]:
        einsums = (batch.einsum for batch in find_batches(self.expr))
        return [*super().looked_up(), self._subproblem(self.expr), *map(self._subproblem, einsums)]

    def parameters(self) -> Choices:
        return {"fusion": tuple(self._splits), **self._allowance_choices()}

    def assess(self, params: Params) -> Assessment:
        point = self.complete(params)
        return Assessment(point, sum(self._seconds_of_parts(point)))

    def _seconds_of_parts(self, point: Params) -> list[float]:
        parts, nominal = self._splits[str(point["fusion"])], Nominal.of(self.device)
        return [nominal.seconds(count_work(one, self.sizes)) for one in parts]

    def starting_points(self, seed: int = 0) -> list[Params]:
        choices = self.parameters()
        points = product(choices["tf32"][::-1], choices["library"][::-1], choices["fusion"])
        return [{"fusion": fusion, "library": blas, "tf32": tf32} for tf32, blas, fusion in points]

    def parts(self, params: Params) -> list[Part]:
        point = self.complete(params)
        allowed, seconds = self._allowed_by(point), self._seconds_of_parts(point)
        splitter = Splitter(self.sizes, self.device, allowed, self.resolver, seconds)
        return list(splitter.parts(self.expr, FusionLevel[str(point["fusion"]).upper()]))

    def generate(self, params: Params) -> Code:
        whole, parts = Composition(self.expr), self.parts(params)
        places = dict(whole.places)
        for part in parts:
            results = [part.results[row] for row in part.form.rows]
            places |= {result.name: whole.place(result) for result in results}
            written = [places[result.name] for result in part.results]
            whole.add_canonical(part.code, part.form, places, written)
        code = whole.finish()
        groups = tuple(
            Grouping(tuple(one.name for one in part.program.definitions), part.origin)
            for part in parts
        )
        return replace(code, recipe=replace(code.recipe, groupings=groups))


def _plain(part: Program) -> BatchedEinsum | None:
    """Find the batched einsum that is all of `part`, if there is one."""
    first, *others = find_groups(part)
    return first.batch.einsum if first.batch and first.is_plain and not others else None
