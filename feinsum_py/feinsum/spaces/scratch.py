"""Global memory for the intermediates of a plan whose stages are separate kernels."""

from collections import defaultdict

from feinsum.plan import Plan, Tensor
from feinsum.recipe import Argument, Scratch


class ScratchPool:
    """Gives each intermediate an array, reusing those of intermediates that are spent."""

    def __init__(self, plan: Plan) -> None:
        self.arrays: list[Scratch] = []
        self._positions: dict[Tensor, int] = {}
        free: defaultdict[Scratch, list[int]] = defaultdict(list)
        for stage in plan.stages[:-1]:
            shape = tuple(plan.expr.extents[index] for index in stage.output)
            for _, result in stage.products:
                wanted = Scratch(shape, result.dtype.itemsize)
                if not free[wanted]:
                    free[wanted].append(len(self.arrays))
                    self.arrays.append(wanted)
                self._positions[result] = free[wanted].pop()
            read = {tensor for product in stage.products for tensor in product.operands}
            for position in sorted(self._positions[t] for t in read if t.role == "intermediate"):
                free[self.arrays[position]].append(position)

    def argument(self, tensor: Tensor) -> Argument:
        if tensor.role == "intermediate":
            return Argument("scratch", self._positions[tensor])
        return Argument(tensor.role, tensor.position)
