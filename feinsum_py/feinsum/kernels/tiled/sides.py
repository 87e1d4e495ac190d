"""These are the ways to read a stage of several operands as one product of two matrices.

A matrix may be the product of some operands, whose entries are multiplied on their way from shared
memory, with a short sum of its own. An operand that has no summed index scales the result as
that is stored.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from feinsum.expr import Indices
from feinsum.plan import IndexRoles, Product, Stage, index_roles


@dataclass(frozen=True)
class MatrixSides:
    stage: Stage
    first: tuple[int, ...]
    """These operands make the first matrix."""
    second: tuple[int, ...]

    @property
    def label(self) -> str:
        """Spell the sides as a parameter, such as `0*2,1`."""
        return ",".join("*".join(map(str, side)) for side in (self.first, self.second))

    @cached_property
    def scales(self) -> tuple[int, ...]:
        return tuple(term for term in self.stage.terms if term not in self.first + self.second)

    @cached_property
    def multiplied(self) -> Stage:
        """Give the stage without its scales, and with the first matrix's operands first."""
        stage, terms = self.stage, self.first + self.second
        products = (
            Product(tuple(operands[term] for term in terms), result)
            for operands, result in stage.products
        )
        inputs = tuple(stage.inputs[term] for term in terms)
        return replace(stage, terms=terms, inputs=inputs, products=tuple(products))

    @cached_property
    def roles(self) -> IndexRoles:
        return index_roles(self.multiplied, len(self.first))

    @property
    def is_matrix_product(self) -> bool:
        first, second = self.roles.free
        is_covered = not set(first) & set(second)  # or only a scale has an index
        inputs = self.multiplied.inputs
        is_shared = all(sum(index in one for one in inputs) > 1 for index in self.own_sums)
        return bool(first and second) and is_covered and is_shared

    @cached_property
    def own_sums(self) -> Indices:
        """List the summed indices that only one matrix has."""
        return tuple(i for i in self.stage.summed if i not in self.roles.contracted)


def readings(stage: Stage) -> list[MatrixSides]:
    """List the readings of a stage whose terms are numbered as its operands are.

    A stage that sums nothing needs no matrices. Tiles serve it if they reorder an operand.
    """
    terms = stage.terms
    if len(terms) > 2:
        summing = (term for term in terms if set(stage.inputs[term]) & set(stage.summed))
        terms = tuple(summing) if stage.semiring.is_ordinary else ()
    found = [
        sides for split in _splits(terms) if (sides := MatrixSides(stage, *split)).is_matrix_product
    ]
    is_reordered = any(list(one) != [i for i in stage.output if i in one] for one in stage.inputs)
    if found or stage.summed or not is_reordered:
        return found
    arrays = tuple(term for term in stage.terms if stage.inputs[term])  # scalars have no tiles
    can_scale = stage.semiring.is_ordinary or arrays == stage.terms
    return [MatrixSides(stage, arrays[:1], arrays[1:])] if can_scale else []


def _splits(terms: Sequence[int]) -> Iterator[tuple[tuple[int, ...], ...]]:
    """The larger side is the first, so that scalar code shares its products between entries."""
    for size in range(1, len(terms) // 2 + 1):
        for second in combinations(terms, size):
            first = tuple(term for term in terms if term not in second)
            if len(first) > size or first < second:
                yield first, second
