"""Translating a drafted launch into the names, arrays and target of a user's kernel."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import islpy as isl
import loopy as lp
import numpy as np
from loopy.symbolic import IdentityMapper
from pymbolic import primitives as p

from feinsum.bridge.drafts import Draft
from feinsum.bridge.dtypes import dtype_of
from feinsum.bridge.ends import ArrayEntry, Consumer, End, GlobalMemory
from feinsum.bridge.expressions import with_values
from feinsum.codegen.dtypes import cast, widened
from feinsum.codegen.hosted import Library, Scheduled, SharedPool, own
from feinsum.codegen.indexing import Expression, maximum, offset
from feinsum.codegen.intrinsics import INTRINSICS
from feinsum.codegen.targets import SHARED_POOL
from feinsum.recipe import Argument

_EXTREMES = {"maximum": "max", "minimum": "min"}


def graft_launch(
    host: Any,
    draft: Draft,
    ends: Mapping[Argument, End],
    sizes: Mapping[Argument, Expression],
    library: Library,
    tag: Scheduled,
) -> Any:
    """Append the draft's instructions to `host`, as a chain that depends on nothing yet."""
    kernel, fresh = draft.kernel, host.get_var_name_generator()
    size_names = {name: one for name, one in draft.arguments.items() if one.kind == "size"}
    local = [*size_names, *sorted(kernel.all_inames()), *kernel.temporary_variables]
    names = {name: fresh(name) for name in local}
    translate = _Translator(host, draft, names, ends, library)

    # A size parameter is 64 bits wide and never negative, whatever the user's bounds are.
    first = kernel.instructions[0]
    grid = frozenset(names[iname] for iname in first.within_inames if _is_parallel(kernel, iname))
    instructions = [
        lp.Assignment(names[name], maximum(widened(sizes[one]), 0), within_inames=grid)
        for name, one in size_names.items()
    ]
    instructions += map(translate.instruction, kernel.instructions)
    temporaries = [
        *(_private_size(names[name]) for name in size_names),
        *(_flattened(one, names) for one in kernel.temporary_variables.values()),
    ]
    prefix = _unused_prefix(host)
    inames = {names[name]: one.copy(name=names[name]) for name, one in kernel.inames.items()}
    nests = {tuple(names[iname] for iname in nest) for nest in kernel.loop_priority}
    return host.copy(
        # First, or loopy might hang those with bounds in temporaries under the user's.
        domains=[*(_renamed_domain(domain, names) for domain in kernel.domains), *host.domains],
        inames={**host.inames, **inames},
        instructions=[*host.instructions, *_chained(instructions, prefix, tag)],
        temporary_variables={**host.temporary_variables, **{t.name: t for t in temporaries}},
        loop_priority=host.loop_priority | nests,
        silenced_warnings=[*host.silenced_warnings, f"write_race({prefix}*)"],
    )


def _is_parallel(kernel: Any, iname: str) -> bool:
    return bool(kernel.iname_tags_of_type(iname, lp.kernel.data.HardwareConcurrentTag))


def _private_size(name: str) -> Any:
    return lp.TemporaryVariable(name, np.int64, (), lp.AddressSpace.PRIVATE)


def _unused_prefix(host: Any) -> str:
    prefixes = (f"feinsum{number}_" for number in range(len(host.instructions) + 1))
    return next(x for x in prefixes if not any(one.startswith(x) for one in host.id_to_insn))


def _chained(instructions: list[Any], prefix: str, tag: Scheduled) -> Iterator[Any]:
    """The schedule has placed its own barriers."""
    ids = [f"{prefix}{number}" for number in range(len(instructions))]
    unsynchronised = frozenset((one, "any") for one in ids)
    for number, instruction in enumerate(instructions):
        yield instruction.copy(
            id=ids[number],
            depends_on=frozenset(ids[:number][-1:]),
            depends_on_is_final=True,
            within_inames_is_final=True,
            no_sync_with=unsynchronised,
            tags=frozenset([tag]),
        )


def _renamed_domain(domain: Any, names: Mapping[str, str]) -> Any:
    for name, (kind, position) in domain.get_var_dict().items():
        domain = domain.set_dim_name(isl.dim_type(kind), position, names[name])
    return domain


def _strides(array: Any) -> list[Expression]:
    return [tag.stride for tag in array.dim_tags]


def _flattened(temporary: Any, names: Mapping[str, str]) -> Any:
    """Give the temporary one axis, since subscripts are flattened our way."""
    last = offset([extent - 1 for extent in temporary.shape], _strides(temporary))
    return lp.TemporaryVariable(
        names[temporary.name],
        temporary.dtype,
        (last + 1,) if temporary.shape else (),
        temporary.address_space,
        base_storage=names.get(temporary.base_storage),
        offset=temporary.offset,
        alignment=temporary.alignment,
        _base_storage_access_may_be_aliasing=True if temporary.base_storage else None,
        tags=frozenset([SharedPool()] if temporary.name == SHARED_POOL else []),
    )


class _Translator(IdentityMapper):  # type: ignore[misc]
    def __init__(
        self,
        host: Any,
        draft: Draft,
        names: Mapping[str, str],
        ends: Mapping[Argument, End],
        library: Library,
    ) -> None:
        super().__init__()
        self._host = host
        self._kernel = draft.kernel
        self._names = names
        self._ends = {name: ends[one] for name, one in draft.arguments.items() if one in ends}
        self._library = library
        self._values = {name: p.Variable(new) for name, new in names.items()}
        if host.index_dtype != (dtype := draft.kernel.index_dtype):  # 64 bits cost a GPU registers
            inames = draft.kernel.all_inames()
            self._values |= {name: cast(self._values[name], dtype.numpy_dtype) for name in inames}

    def instruction(self, instruction: Any) -> Any:
        moved = instruction.copy(
            within_inames=frozenset(self._names[iname] for iname in instruction.within_inames),
            predicates=frozenset(map(self.rec, instruction.predicates)),
        )
        if isinstance(instruction, lp.BarrierInstruction):
            return moved
        value = self.rec(instruction.expression)
        if isinstance(instruction, lp.CallInstruction):
            targets = tuple(map(self._stored, instruction.assignees))
            return moved.copy(assignees=targets, expression=value)
        if isinstance(end := self._ends.get(instruction.assignee_name), Consumer):
            target, value = end.assignment(self._place(instruction.assignee), value)
            return moved.copy(assignee=target, expression=value)
        return moved.copy(assignee=self._stored(instruction.assignee), expression=value)

    def _own(self, expression: Expression) -> Expression:
        return own(with_values(expression, self._values, self._values.values()))

    map_floor_div = map_remainder = _own

    def map_comparison(self, expr: Any) -> Expression:
        left, right = (self._own(offset([side], [1])) for side in (expr.left, expr.right))
        return p.Comparison(left, expr.operator, right)

    def _as_iname(self, coordinate: Expression) -> Expression:
        if isinstance(coordinate, int):
            return coordinate
        return self._own(cast(coordinate, self._host.index_dtype.numpy_dtype))

    def _place(self, entry: Any) -> ArrayEntry:
        array, at = self._kernel.get_var_descriptor(entry.aggregate.name), entry.index_tuple
        is_large = math.prod(n for n in array.shape if isinstance(n, int)) >= 2**31
        flat = offset(map(widened, at) if is_large else at, _strides(array))
        return ArrayEntry(at, array.shape, self._own(flat), self._as_iname)

    def _stored(self, entry: Any) -> Expression:
        if isinstance(entry, p.Variable):
            return self.map_variable(entry)
        name = entry.aggregate.name
        end = self._ends.get(name) or GlobalMemory(self._names[name])
        assert not isinstance(end, Consumer)
        return end.entry(self._place(entry))

    def map_variable(self, expr: Any) -> Expression:
        return self._values[expr.name]

    def map_subscript(self, expr: Any) -> Expression:
        name = expr.aggregate.name
        is_scratch = isinstance(end := self._ends.get(name), GlobalMemory) and (
            dtype_of(self._host, end.name) != dtype_of(self._kernel, name)
        )
        # Partial results are written as unsigned words, and may be read as signed ones.
        entry = self._stored(expr)
        return cast(entry, self._kernel.arg_dict[name].dtype.numpy_dtype) if is_scratch else entry

    def map_if(self, expr: Any) -> Expression:
        translated = super().map_if(expr)
        return own(translated) if self._picks_memory(expr) else translated

    def _picks_memory(self, expr: Expression) -> bool:
        if isinstance(expr, p.If):
            return self._picks_memory(expr.then) and self._picks_memory(expr.else_)
        end = self._ends.get(expr.aggregate.name) if isinstance(expr, p.Subscript) else None
        return isinstance(end, GlobalMemory) and all(isinstance(one, int) for one in end.leading)

    def map_call(self, expr: Any) -> Expression:
        """A reduction by max or min treats NaN as loopy's own does."""
        name, arguments = expr.function.name, self.rec(expr.parameters)
        if name in INTRINSICS:
            return self._library.intrinsic(name, self._kernel.target, *arguments)
        function, dtype = name.rsplit("_", 1)
        if function == "infinity":
            return np.dtype(dtype).type(np.inf)
        if function == "negative":
            return -arguments[0]
        return self._library.builtin(_EXTREMES[function], *arguments)
