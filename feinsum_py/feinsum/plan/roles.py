"""The roles that indices play. Spaces choose by these, never by names or subscript text."""

from dataclasses import dataclass
from functools import lru_cache

from feinsum.expr import BatchedEinsum, Indices
from feinsum.plan.stages import Stage


@dataclass(frozen=True)
class IndexRoles:
    """The roles show a stage as a batched product of two matrices."""

    batch: Indices
    free: tuple[Indices, Indices]
    """`free` holds the result's indices that only the first, and only the second, matrix has."""
    contracted: Indices
    """These indices are summed, and are in both matrices."""


def index_roles(stage: Stage, factors: int = 1) -> IndexRoles:
    """The first matrix is the product of so many operands, and the second that of the rest."""
    first, second = (sum(one, ()) for one in (stage.inputs[:factors], stage.inputs[factors:]))
    return _roles(first, second, stage.output, stage.summed)


@lru_cache(maxsize=1024)
def _roles(first: Indices, second: Indices, output: Indices, summed: Indices) -> IndexRoles:
    return IndexRoles(
        batch=tuple(index for index in output if index in first and index in second),
        free=(
            tuple(index for index in output if index not in second),
            tuple(index for index in output if index not in first),
        ),
        contracted=tuple(index for index in summed if index in first and index in second),
    )


def element_index(expr: BatchedEinsum) -> str | None:
    """Return the long index that splits the einsum into independent elements, if there is one.

    It is in the output and once in each operand that has it, and no other extent is a parameter.
    """
    fixed = {index: n for index, n in expr.extents.items() if isinstance(n, int)}
    parametric = [index for index in expr.extents if index not in fixed]
    if len(parametric) > 1 or not expr.output:
        return None
    long = parametric[0] if parametric else max(expr.output, key=fixed.__getitem__)
    once = all(indices.count(long) <= 1 for indices in expr.inputs)
    return long if once and long in expr.output else None
