"""Adding launches to a user's kernel."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import loopy as lp
from constantdict import constantdict

from feinsum.bridge.drafts import Draft, Drafting
from feinsum.bridge.ends import Consumer, End, GlobalMemory, Producer, as_memory
from feinsum.bridge.expressions import accesses_in, expanded
from feinsum.bridge.grafting import graft_launch
from feinsum.bridge.recognition import Match
from feinsum.bridge.rows import Row
from feinsum.bridge.schedules import BridgeSchedule
from feinsum.canonical import EinsumForm
from feinsum.codegen.hosted import Library, Scheduled
from feinsum.codegen.indexing import Expression, maximum
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent
from feinsum.recipe import Argument


class Host:
    """A host is a user's kernel, as it gains launches. They depend on nothing yet."""

    def __init__(self, t_unit: Any, kernel: Any, keeps_reductions: bool) -> None:
        """`keeps_reductions` tells whether the finished kernel will have reductions of loopy's."""
        self.kernel = kernel
        self.launches: list[list[str]] = []
        self._t_unit = t_unit
        self._keeps_reductions = keeps_reductions
        self._library = Library(t_unit.target)

    def unit_with(self, kernel: Any) -> Any:
        """Return the translation unit with the finished kernel, and what its launches call."""
        kernel = kernel.copy(preambles=(*kernel.preambles, *self._library.preambles.items()))
        table = constantdict({**self._t_unit.callables_table, **self._library.callables})
        return self._t_unit.copy(callables_table=table).with_kernel(kernel)

    def add_launch(
        self,
        draft: Draft,
        ends: Mapping[Argument, End],
        sizes: Mapping[Argument, Expression],
        tag: Scheduled,
    ) -> None:
        known = len(self.kernel.instructions)
        draft = draft.with_single_targets() if self._keeps_reductions else draft
        self.kernel = graft_launch(self.kernel, draft, ends, sizes, self._library, tag)
        self.launches.append([one.id for one in self.kernel.instructions[known:]])

    def add_einsum(self, match: Match, form: EinsumForm, schedule: BridgeSchedule) -> None:
        """An epilogue that cannot run within the schedule follows it, in a launch of its own."""
        expr, rows = match.expr, [one.row for one in match.rows]
        counts = Counter(row.statement.id for row in rows)
        waiting = {
            number: self._new_array(match, "result", expr.output_shape, expr.output_dtypes[number])
            for number, row in enumerate(rows)
            if counts[row.statement.id] > 1 or self._must_wait(row, schedule)
        }
        inputs = [self._input(match, form.arrays[name]) for name in schedule.expr.arrays]
        outputs = [waiting.get(number) or self._output(match, number) for number in form.rows]
        self._add(match, schedule, inputs, outputs, form.size_parameters)
        if waiting:
            self._add_epilogues(match, waiting, schedule)

    def _must_wait(self, row: Row, schedule: BridgeSchedule) -> bool:
        """Tell whether the statement could see an entry that it has updated already."""
        (target, *_), statement = accesses_in(row.statement.assignee), row.statement
        exposed = statement.expression if schedule.may_write_twice else row.source
        return target in accesses_in(expanded(self.kernel, exposed))

    def _input(self, match: Match, name: str) -> End:
        operand = match.operands[name]
        entry = expanded(self.kernel, operand.entry)
        memory = as_memory(self.kernel, entry, operand.axes, operand.ranges, operand.dtype)
        return memory or Producer(operand, match.expr.arrays[name].shape)

    def _output(self, match: Match, number: int) -> End:
        expr, row = match.expr, match.rows[number].row
        ranges, dtype = [row.ranges[iname] for iname in row.kept], expr.output_dtypes[number]
        memory = as_memory(self.kernel, row.statement.assignee, row.kept, ranges, dtype)
        is_bare = row.statement.expression == row.source
        return memory if memory and is_bare else Consumer.of(row, expr.output_shape)

    def _add_epilogues(
        self, match: Match, waiting: Mapping[int, GlobalMemory], schedule: BridgeSchedule
    ) -> None:
        """Add an einsum that copies the first result of each statement to that statement."""
        expr, rows = match.expr, [one.row for one in match.rows]
        numbers: defaultdict[str, list[int]] = defaultdict(list)
        for number in waiting:
            numbers[rows[number].statement.id].append(number)
        firsts = [first for first, *_ in numbers.values()]
        consumers = [
            replace(
                Consumer.of(rows[first], expr.output_shape),
                other_rows={rows[k].source: waiting[k] for k in others},
            )
            for first, *others in numbers.values()
        ]
        results: list[Array] = [expr.results[first] for first in firsts]
        copying = BatchedEinsum((expr.output,), expr.output, tuple((one,) for one in results))
        names = {name: name for name in expr.size_parameters}
        inputs = [waiting[k] for k in firsts]
        self._add(match, BridgeSchedule(copying, schedule.device), inputs, consumers, names)

    def _add(
        self,
        match: Match,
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
            Argument("size", k): match.sizes[names[name]]
            for k, name in enumerate(schedule.expr.size_parameters)
        }
        for draft in drafting.drafts(code):
            for name, argument in draft.arguments.items():
                if argument.kind == "scratch" and argument not in ends:
                    shape = code.recipe.scratch[argument.position].shape
                    extents = [names[n] if isinstance(n, str) else n for n in shape]
                    dtype = draft.kernel.arg_dict[name].dtype.numpy_dtype
                    ends[argument] = self._new_array(match, "parts", extents, dtype)
            tag = Scheduled(schedule.name, tuple(schedule.params.items()), draft.resident_blocks)
            self.add_launch(draft, ends, sizes, tag)

    def _new_array(
        self, match: Match, name: str, shape: Sequence[Extent], dtype: Dtype
    ) -> GlobalMemory:
        kernel, name = self.kernel, self.kernel.get_var_name_generator()(f"feinsum_{name}")
        extents = [maximum(match.sizes[n], 0) if isinstance(n, str) else n for n in shape]
        array = lp.TemporaryVariable(name, dtype, (math.prod(extents),), lp.AddressSpace.GLOBAL)
        self.kernel = kernel.copy(temporary_variables={**kernel.temporary_variables, name: array})
        return GlobalMemory(name)
