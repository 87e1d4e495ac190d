"""Finding the statements that are einsums, those that can be batched, and their epilogues."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pymbolic import primitives as p

from feinsum.bridge.errors import MatchError, refusal
from feinsum.bridge.expressions import replaced, with_entries, with_values
from feinsum.bridge.operands import FactorGrouping, OperandUse, uses_of
from feinsum.bridge.recognition import Match, aligned_rows, as_match
from feinsum.bridge.retrieval import check_dtypes
from feinsum.bridge.rows import Row, rows_of
from feinsum.bridge.whole.tasks import LOG, BoxStatement, KernelTask
from feinsum.bridge.whole.variables import Variables
from feinsum.codegen.indexing import Expression
from feinsum.device import Device
from feinsum.errors import FeinsumError
from feinsum.expr import Dtype


@dataclass(eq=False)
class EinsumRow(BoxStatement):
    """This statement is one row of an einsum."""

    row: Row
    uses: Sequence[OperandUse]
    dtype: Dtype
    kind: "EinsumRow | None" = None
    """The first einsum with which it could be batched stands for them all."""

    def is_like(self, other: "EinsumRow") -> bool:
        """Tell whether the two can be rows of a batched einsum, with one body of code."""
        with suppress(MatchError):
            rows = aligned_rows([self.row, other.row], [self.uses, other.uses])
            ours, theirs = ([use.operand.dtype for use in row.uses] for row in rows)
            return ours == theirs
        return False

    def with_epilogue(self, consumer: BoxStatement, variables: Variables) -> "EinsumRow | None":
        """Return the einsum with its only reader in place of its store, if that can be."""
        name, row = self.target.name, self.row
        at, *others = {access.at for access in consumer.reads if access.name == name}
        inames = [getattr(subscript, "name", "") for subscript in at]
        if (
            others
            or consumer.reduces
            or sorted(inames) != sorted(consumer.loops)
            or [consumer.loops[iname] for iname in inames] != list(self.loops.values())
            or consumer.written_names & self.read_names
            or variables.dtype(p.Variable(name)) != self.dtype
        ):
            return None
        result = p.Variable("#result")

        def move(part: Expression) -> Expression:
            return with_values(with_entries(part, name, lambda _: result), inames, self.target.at)

        moved = consumer.instruction.with_transformed_expressions(move)
        whole = moved.copy(expression=replaced(moved.expression, {result: self.expression}))
        return replace(self, instruction=whole, row=replace(row, statement=moved, source=result))


def find_einsums(
    tasks: Sequence[KernelTask], variables: Variables, device: Device
) -> list[KernelTask]:
    """Return the tasks, with an `EinsumRow` for each statement that is one."""
    found, kinds = list(tasks), list[EinsumRow]()
    for position, task in enumerate(tasks):
        if not (isinstance(task, BoxStatement) and task.reduces):
            continue
        try:
            found[position] = einsum = _as_einsum(task, variables, device)
        except FeinsumError as error:
            LOG.info("%s; it gets a plain loop nest, and no einsum's schedule", error)
            continue
        einsum.kind = next((kind for kind in kinds if kind.is_like(einsum)), einsum)
        if einsum.kind is einsum:
            kinds.append(einsum)
    return found


def _as_einsum(statement: BoxStatement, variables: Variables, device: Device) -> EinsumRow:
    row, *_ = rows_of(variables.original, statement.instruction)
    uses = uses_of(variables.kernel, [row], FactorGrouping.USUAL, variables.dtypes)
    if row.source != statement.expression:
        raise refusal(row.statement, "has a reduction that is too large to be stored")
    expr = as_match(variables.kernel, aligned_rows([row], uses)).expr
    check_dtypes(expr, device)
    return EinsumRow(statement.instruction, statement.ranges, row, uses[0], expr.output_dtypes[0])


def as_batch(einsums: Sequence[EinsumRow], variables: Variables) -> Match:
    rows = aligned_rows([one.row for one in einsums], [one.uses for one in einsums])
    return as_match(variables.kernel, rows)
