"""The variables of a kernel, as it gains and loses temporaries."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import loopy as lp
from loopy.type_inference import TypeReader
from pymbolic import evaluate
from pymbolic import primitives as p

from feinsum.bridge.boxes import Range
from feinsum.bridge.dtypes import dtype_of, infer_dtypes
from feinsum.bridge.expressions import names_in, parts_of_type
from feinsum.bridge.whole.tasks import BoxStatement, KernelTask
from feinsum.codegen.indexing import Expression, maximum, offset
from feinsum.expr import Dtype

_LONG = 10**6
"""A size parameter counts as this number."""
_MOST_GROWTH = 4
"""A new temporary may be this many times as large as the largest array, or else `_LONG`."""


def count_entries(extents: Iterable[Expression]) -> int:
    return int(evaluate(math.prod(extents), defaultdict(lambda: _LONG)))


def count_iterations(ranges: Iterable[Range]) -> int:
    return count_entries(one.extent for one in ranges)


def largest_temporary(kernel: Any) -> int:
    """Return the most entries that a new temporary may have, lest memory run out."""
    arrays = (*kernel.args, *kernel.temporary_variables.values())
    shapes = (getattr(one, "shape", None) for one in arrays)
    known = (shape for shape in shapes if isinstance(shape, tuple) and None not in shape)
    return max(_LONG, _MOST_GROWTH * max(map(count_entries, known), default=0))


class Variables:
    def __init__(self, t_unit: Any, kernel: Any) -> None:
        self.original = kernel
        """This kernel is not copied again, so loopy keeps what it found out about its domains."""
        self.kernel = kernel
        self.fresh_name = kernel.get_var_name_generator()
        self._t_unit = t_unit
        self._fresh_id = kernel.get_instruction_id_generator()
        self._room = largest_temporary(kernel)
        self._dtypes: dict[Expression, Dtype | None] = {}

    def dtype(self, expression: Expression) -> Dtype | None:
        if expression not in self._dtypes:
            self._dtypes[expression] = self._infer(expression)
        return self._dtypes[expression]

    def dtypes(self, expressions: Sequence[Expression]) -> dict[Expression, Dtype | None]:
        return {one: self.dtype(one) for one in expressions}

    def _infer(self, expression: Expression) -> Dtype | None:
        """Only calls need a trial kernel, which is slow."""
        kernel = self.kernel
        variables = {*kernel.arg_dict, *kernel.temporary_variables}.intersection(
            names_in(expression)
        )
        if any(dtype_of(kernel, name) is None for name in variables):
            return None
        if parts_of_type(expression, p.Call):
            return infer_dtypes(self._t_unit, kernel, [expression])[expression]
        return getattr(TypeReader(kernel, {})(expression), "numpy_dtype", None)

    def declare(self, temporary: Any) -> None:
        temporaries = {**self.kernel.temporary_variables, temporary.name: temporary}
        self.kernel = self.kernel.copy(temporary_variables=temporaries)

    def store(
        self, value: Expression, loops: Sequence[str], source: BoxStatement, dtype: Dtype | None
    ) -> BoxStatement | None:
        """Return a statement that puts a part of `source` in a new temporary, if there is room."""
        ranges = [source.ranges[iname] for iname in loops]
        if dtype is None or count_iterations(ranges) > self._room:
            return None
        name = self.fresh_name("feinsum_stored")
        shape = tuple(_never_negative(one.extent) for one in ranges)
        self.declare(lp.TemporaryVariable(name, dtype, shape, lp.AddressSpace.GLOBAL))
        pairs = zip(loops, ranges, strict=True)
        at = tuple(offset([p.Variable(iname), one.start], [1, -1]) for iname, one in pairs)
        instruction = source.instruction.copy(
            id=self._fresh_id(f"{source.instruction.id}_part"),
            assignee=p.Variable(name)[at] if at else p.Variable(name),
            within_inames=frozenset(loops),
            atomicity=(),
            groups=frozenset(),
            conflicts_with_groups=frozenset(),
        )
        return BoxStatement(
            instruction, {**dict(zip(loops, ranges, strict=True)), **source.ranges}
        ).computing(value)

    def definitions(self, tasks: Sequence[KernelTask]) -> Mapping[str, list[int]]:
        """Find the temporaries that one statement writes before any task reads them.

        Each has the positions of that statement, and then of its readers.
        """
        writers, readers = defaultdict(list), defaultdict(list)
        for position, task in enumerate(tasks):
            for name in task.written_names:
                writers[name].append(position)
            for name in task.read_names:
                readers[name].append(position)
        return {
            name: [first, *readers[name]]
            for name, (first, *others) in writers.items()
            if name in self.kernel.temporary_variables and not others
            if isinstance(writer := tasks[first], BoxStatement) and writer.is_plainly_indexed
            if all(first < reader for reader in readers[name])
        }


def _never_negative(extent: Expression) -> Expression:
    return extent if isinstance(extent, int | p.Variable) else maximum(extent, 0)
