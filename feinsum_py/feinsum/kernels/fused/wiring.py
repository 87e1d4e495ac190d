"""A group's producers and epilogue are wired behind the arrays of its plain einsum."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from feinsum.canonical import CanonicalForm
from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted, emit
from feinsum.codegen.indexing import Expression, reshaped
from feinsum.codegen.memory import ProgramMemory
from feinsum.codegen.wiring import Computed, Endpoint, Epilogue, Wiring
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum, Dtype, Extent
from feinsum.kernels.fused.evaluation import GroupEvaluator
from feinsum.plan.fusion import Group
from feinsum.plan.fusion.in_place import unrepeatable
from feinsum.recipe import Argument


class GroupWiring(Wiring):
    """This wires a group to `spelling`, which has the arrays and rows of the canonical `form`.

    An epilogue across rows is evaluated when the last of them is written, so the schedule must
    write all rows at an entry together.
    """

    def __init__(
        self,
        group: Group,
        form: CanonicalForm,
        spelling: BatchedEinsum,
        has_all_sizes: bool = False,
    ) -> None:
        """Builders have the size parameters of `spelling`, or with `has_all_sizes` the group's."""
        assert group.batch is not None
        self._group = group
        self._form = form
        self._rows = group.batch.rows
        self._operands = [group.batch.einsum.arrays[form.arrays[name]] for name in spelling.arrays]
        self._evaluators: dict[KernelBuilder, GroupEvaluator] = {}
        self._followed = {row for member in group.epilogue for row in member.rows}
        self._followed |= {number for number, row in enumerate(self._rows) if row.into}
        sizes = {theirs: ours for ours, theirs in form.size_parameters.items()}
        self._sizes = None if has_all_sizes else sizes
        self._written: set[int] = set()

    def open(
        self, builder: KernelBuilder, argument: Argument, shape: Sequence[Extent], dtype: Dtype
    ) -> Endpoint:
        if argument.kind == "scratch":
            return super().open(builder, argument, shape, dtype)
        if builder not in self._evaluators:
            memory = ProgramMemory(builder, self._group.program, self._sizes)
            self._evaluators[builder] = GroupEvaluator(memory)
        evaluator = self._evaluators[builder]
        if argument.kind == "input":
            array = self._operands[argument.position]
            restore = partial(reshaped, merged=shape, shape=array.shape)
            return Computed(
                lambda at: evaluator.entry(array, restore(at)), evaluator.is_dense(array)
            )
        row = self._form.rows[argument.position]
        target = self._rows[row].target
        restore = partial(reshaped, merged=shape, shape=target.shape)
        if row in self._followed:
            return Epilogue(
                lambda at, value: self._write(evaluator, row, restore(at), value),
                is_repeatable=not unrepeatable(self._group.program),
            )
        return Computed(lambda at: evaluator.memory.array(target)[restore(at)], is_dense=True)

    def _write(
        self, evaluator: GroupEvaluator, row: int, at: list[Expression], value: Expression
    ) -> None:
        evaluator.keep(self._rows[row].target, at, value)
        self._written.add(row)
        epilogue = self._group.epilogue
        evaluator.follow(
            (one for one in epilogue if row in one.rows and one.rows <= self._written), at
        )
        if self._written == self._followed:
            self._written.clear()

    def finish(self, builder: KernelBuilder, **options: Any) -> Emitted:
        return emit_within_limits(builder, **options)


def emit_within_limits(builder: KernelBuilder, **options: Any) -> Emitted:
    """Fused work brings arrays that a schedule has not counted. A scalar may take two places."""
    places = sum(1 + (one.kind == "scalar") for one in builder.arguments.values())
    if places > builder.device.limits.arguments:
        raise IllegalScheduleError(f"{len(builder.arguments)} arguments are too many for a kernel")
    return emit(builder, **options)
