"""Replacing matched instructions by the launches of a schedule."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import loopy as lp
from constantdict import constantdict
from pymbolic import primitives as p

from feinsum.bridge.drafts import Drafting
from feinsum.bridge.dtypes import dtype_of, infer_dtypes, with_dtypes
from feinsum.bridge.ends import Consumer, End, GlobalMemory, Producer, as_memory
from feinsum.bridge.expressions import accesses_in, expanded
from feinsum.bridge.grafting import graft_launch
from feinsum.bridge.placement import make_temporaries_global, replace_by_launches, take_sides
from feinsum.bridge.recognition import Match
from feinsum.bridge.rows import Row
from feinsum.bridge.schedules import BridgeSchedule
from feinsum.canonical import EinsumForm
from feinsum.codegen.hosted import Library, Scheduled
from feinsum.codegen.indexing import maximum
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent
from feinsum.recipe import Argument


def reschedule(t_unit: Any, match: Match, form: EinsumForm, schedule: BridgeSchedule) -> Any:
    sides = take_sides(match.kernel, {row.row.statement.id for row in match.rows})
    kernel = make_temporaries_global(_with_typed_arrays(t_unit, match), sides)
    host = _Host(kernel, match, t_unit.target)
    host.add_einsum(form, schedule)
    kernel = replace_by_launches(host.kernel, sides, host.launches)
    kernel = kernel.copy(preambles=(*kernel.preambles, *host.library.preambles.items()))
    table = constantdict({**t_unit.callables_table, **host.library.callables})
    return t_unit.copy(callables_table=table).with_kernel(kernel)


def _with_typed_arrays(t_unit: Any, match: Match) -> Any:
    """Give the rows' arrays the dtypes that loopy infers before their writers change."""
    kernel, statements = match.kernel, [row.row.statement for row in match.rows]
    accesses = accesses_in(expanded(kernel, tuple((s.assignee, s.expression) for s in statements)))
    written = kernel.get_written_variables()
    untyped = {name for name, _ in accesses if name in written and dtype_of(kernel, name) is None}
    inferred = infer_dtypes(t_unit, kernel, map(p.Variable, untyped)) if untyped else {}
    return with_dtypes(
        kernel, {x.name: dtype for x, dtype in inferred.items() if dtype is not None}
    )


class _Host:
    """A host is a user's kernel, as it gains launches."""

    def __init__(self, kernel: Any, match: Match, target: Any) -> None:
        self.kernel = kernel
        self.library = Library(target)
        self.launches: list[list[str]] = []
        self._match = match

    def add_einsum(self, form: EinsumForm, schedule: BridgeSchedule) -> None:
        """An epilogue that cannot run within the schedule follows it, in a launch of its own."""
        expr, rows = self._match.expr, [one.row for one in self._match.rows]
        counts = Counter(row.statement.id for row in rows)
        waiting = {
            number: self._new_array("result", expr.output_shape, expr.output_dtypes[number])
            for number, row in enumerate(rows)
            if counts[row.statement.id] > 1 or self._must_wait(row, schedule)
        }
        inputs = [self._input(form.arrays[name]) for name in schedule.expr.arrays]
        outputs = [waiting.get(number) or self._output(number) for number in form.rows]
        self._add(schedule, inputs, outputs, form.size_parameters)
        if waiting:
            self._add_epilogues(waiting, schedule)

    def _must_wait(self, row: Row, schedule: BridgeSchedule) -> bool:
        """Tell whether the statement could see an entry that it has updated already."""
        (target, *_), statement = accesses_in(row.statement.assignee), row.statement
        exposed = statement.expression if schedule.may_write_twice else row.source
        return target in accesses_in(expanded(self.kernel, exposed))

    def _input(self, name: str) -> End:
        operand = self._match.operands[name]
        entry = expanded(self.kernel, operand.entry)
        memory = as_memory(self.kernel, entry, operand.axes, operand.ranges, operand.dtype)
        return memory or Producer(operand, self._match.expr.arrays[name].shape)

    def _output(self, number: int) -> End:
        expr, row = self._match.expr, self._match.rows[number].row
        ranges, dtype = [row.ranges[iname] for iname in row.kept], expr.output_dtypes[number]
        memory = as_memory(self.kernel, row.statement.assignee, row.kept, ranges, dtype)
        is_bare = row.statement.expression == row.source
        return memory if memory and is_bare else Consumer(row, expr.output_shape)

    def _add_epilogues(self, waiting: Mapping[int, GlobalMemory], schedule: BridgeSchedule) -> None:
        """Add an einsum that copies the first result of each statement to that statement."""
        expr, rows = self._match.expr, [one.row for one in self._match.rows]
        numbers: defaultdict[str, list[int]] = defaultdict(list)
        for number in waiting:
            numbers[rows[number].statement.id].append(number)
        firsts = [first for first, *_ in numbers.values()]
        consumers = [
            Consumer(rows[first], expr.output_shape, {rows[k].source: waiting[k] for k in others})
            for first, *others in numbers.values()
        ]
        results: list[Array] = [expr.results[first] for first in firsts]
        copying = BatchedEinsum((expr.output,), expr.output, tuple((one,) for one in results))
        names = {name: name for name in expr.size_parameters}
        self._add(
            BridgeSchedule(copying, schedule.device), [waiting[k] for k in firsts], consumers, names
        )

    def _add(
        self,
        schedule: BridgeSchedule,
        inputs: Sequence[End],
        outputs: Sequence[End],
        names: Mapping[str, str],
    ) -> None:
        """`names` has the matched einsum's name for each size parameter of the schedule's."""
        ends = {Argument("input", k): end for k, end in enumerate(inputs)}
        ends |= {Argument("output", k): end for k, end in enumerate(outputs)}
        drafting = Drafting({one for one, end in ends.items() if isinstance(end, GlobalMemory)})
        code = schedule.generate(drafting)
        sizes = {
            Argument("size", k): self._match.sizes[names[name]]
            for k, name in enumerate(schedule.expr.size_parameters)
        }
        for draft in drafting.drafts(code):
            for name, argument in draft.arguments.items():
                if argument.kind == "scratch" and argument not in ends:
                    shape = code.recipe.scratch[argument.position].shape
                    extents = [names[n] if isinstance(n, str) else n for n in shape]
                    dtype = draft.kernel.arg_dict[name].dtype.numpy_dtype
                    ends[argument] = self._new_array("parts", extents, dtype)
            tag = Scheduled(schedule.name, tuple(schedule.params.items()), draft.resident_blocks)
            known = len(self.kernel.instructions)
            self.kernel = graft_launch(self.kernel, draft, ends, sizes, self.library, tag)
            self.launches.append([one.id for one in self.kernel.instructions[known:]])

    def _new_array(self, name: str, shape: Sequence[Extent], dtype: Dtype) -> GlobalMemory:
        kernel, name = self.kernel, self.kernel.get_var_name_generator()(f"feinsum_{name}")
        extents = [maximum(self._match.sizes[n], 0) if isinstance(n, str) else n for n in shape]
        array = lp.TemporaryVariable(name, dtype, (math.prod(extents),), lp.AddressSpace.GLOBAL)
        self.kernel = kernel.copy(temporary_variables={**kernel.temporary_variables, name: array})
        return GlobalMemory(name)
