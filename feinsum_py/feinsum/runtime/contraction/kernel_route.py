"""A call by a kernel, whether tuned or not."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

from feinsum.backends import LoadedRecipe
from feinsum.expr import Sizes
from feinsum.runtime.arrays import ArrayKind, Layout
from feinsum.runtime.call import BoundCall, Call
from feinsum.runtime.contraction.folding import Folded
from feinsum.runtime.contraction.problem import Problem


class KernelRoute:
    """`positions` has the operand for each of the kernel's inputs."""

    def __init__(
        self, kind: ArrayKind, call: BoundCall, positions: Sequence[int], writes_to_out: bool
    ) -> None:
        self._kind = kind
        self.call = call
        self.positions = positions
        self._writes_to_out = writes_to_out

    @classmethod
    def of(
        cls,
        kind: ArrayKind,
        problem: Problem,
        folded: Folded,
        loaded: LoadedRecipe,
        sizes: Sizes,
        positions: Sequence[int],
    ) -> Self:
        """Make the route of a recipe for the folded einsum."""
        arrays = [folded.expr.rows[0][position] for position in positions]
        inputs = [Layout.dense(tuple(map(int, array.shape)), array.dtype) for array in arrays]
        copies = {
            positions.index(position): partial(copy.make, kind)
            for position, copy in folded.copies.items()
        }
        call = Call(kind, loaded, sizes, inputs, [problem.result], copies)
        return cls(kind, call, positions, problem.writes_to_out)

    def __call__(self, operands: Sequence[Any], out: Any) -> Any:
        arrays = [operands[position] for position in self.positions]
        if self._writes_to_out:
            arrays.append(out)
        elif out is not None:
            self._kind.assign(out, self.call(arrays)[0])
            return out
        return self.call(arrays)[0]
