"""The producers and the epilogue of a group are evaluated within one kernel."""

from collections.abc import Iterable, Mapping, Sequence

from feinsum.codegen.dtypes import cast, working_dtype
from feinsum.codegen.formulas import lower
from feinsum.codegen.indexing import Expression
from feinsum.codegen.memory import ProgramMemory, coordinates
from feinsum.expr import Array
from feinsum.expr.program import Access, Formula, Index
from feinsum.plan.fusion.groups import EpilogueStatement


class GroupEvaluator:
    def __init__(self, memory: ProgramMemory) -> None:
        self.memory = memory
        self._builder = memory.builder
        self._program = memory.program
        self._at_hand: dict[Array, Expression] = {}

    def entry(self, array: Array, at: Sequence[Expression]) -> Expression:
        """Read an entry of an input, of a producer, or of what was last kept."""
        if array in self._at_hand:
            return self._at_hand[array]
        if (producer := self._program.definitions.get(array)) is None:
            return self.memory.array(array)[at]
        point = dict(zip(producer.indices, at, strict=True))
        if isinstance(producer.value, Access):  # with no cast, so that it keeps its address
            return self.entry(producer.value.array, coordinates(producer.value, point))
        return cast(self._value(producer.value, point), array.dtype)

    def is_dense(self, array: Array) -> bool:
        """Tell whether an array is an input, or a part of one that its first subscripts pick."""
        if (producer := self._program.definitions.get(array)) is None:
            return True
        value = producer.value
        return (
            isinstance(value, Access)
            and value.indices == producer.indices == value.subscripts[-len(value.indices) :]
            and self.is_dense(value.array)
        )

    def keep(self, array: Array, at: Sequence[Expression], value: Expression) -> None:
        """Hold an entry for the epilogue, and store it if it is a result."""
        dtype = working_dtype(array.dtype)
        held = self._at_hand[array] = self._builder.private_array("value", (), dtype)[()]
        self._builder.assign(held, cast(value, dtype))
        if array in self._program.stored:
            self.memory.port(array).write(at, held)

    def follow(self, epilogue: Iterable[EpilogueStatement], at: Sequence[Expression]) -> None:
        """Evaluate statements of the epilogue at an entry of the group's result."""
        for member in epilogue:
            statement, point = member.statement, dict(zip(member.along, at, strict=True))
            value = self._value(statement.value, point)
            self.keep(statement.target, coordinates(statement.access, point), value)

    def _value(self, formula: Formula, point: Mapping[str, Expression]) -> Expression:
        def read(leaf: Access | Index) -> Expression:
            if isinstance(leaf, Index):
                return point[leaf.name]
            return self.entry(leaf.array, coordinates(leaf, point))

        return lower(formula, self.memory, read)
