"""The producers and the epilogue of a group are evaluated within one kernel."""

from collections.abc import Iterable, Mapping, Sequence

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.dtypes import cast, working_dtype
from feinsum.codegen.formulas import coordinates, lower, read_scalar
from feinsum.codegen.indexing import Expression
from feinsum.codegen.ports import Port
from feinsum.expr import Array
from feinsum.expr.program import Access, Formula, Program, Scalar
from feinsum.plan.fusion.groups import EpilogueStatement
from feinsum.recipe import Argument


class GroupEvaluator:
    """Arguments count in `program`. `sizes` has the builder's name for each size parameter."""

    def __init__(self, builder: KernelBuilder, program: Program, sizes: Mapping[str, str]) -> None:
        self._builder = builder
        self._program = program
        self._sizes = sizes
        self._at_hand: dict[Array, Expression] = {}

    def memory(self, array: Array) -> Variable:
        """Give the memory of an input or a result."""
        if array in self._program.results:
            argument = Argument("output", self._program.results.index(array))
        else:
            argument = Argument("input", list(self._program.arrays).index(array.name))
        shape = [self._sizes[n] if isinstance(n, str) else n for n in array.shape]
        return self._builder.global_array(argument, shape, array.dtype)

    def entry(self, array: Array, at: Sequence[Expression]) -> Expression:
        """Read an entry of an input, of a producer, or of what was last kept."""
        if array in self._at_hand:
            return self._at_hand[array]
        if (producer := self._program.definitions.get(array)) is None:
            return self.memory(array)[at]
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
        if array in self._program.results:
            Port(self._builder, [self.memory(array)], len(at), array.dtype).write(at, held)

    def follow(self, epilogue: Iterable[EpilogueStatement], at: Sequence[Expression]) -> None:
        """Evaluate statements of the epilogue at an entry of the group's result."""
        for member in epilogue:
            statement, point = member.statement, dict(zip(member.along, at, strict=True))
            value = self._value(statement.value, point)
            self.keep(statement.target, coordinates(statement.access, point), value)

    def _value(self, formula: Formula, point: Mapping[str, Expression]) -> Expression:
        def read(leaf: Access | Scalar) -> Expression:
            if isinstance(leaf, Scalar):
                return read_scalar(self._builder, leaf, self._program.scalars)
            return self.entry(leaf.array, coordinates(leaf, point))

        return lower(formula, read)
