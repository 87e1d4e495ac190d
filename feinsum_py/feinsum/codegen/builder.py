"""A loopy kernel is written statement by statement, in the order in which it runs."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import islpy
import loopy as lp
import numpy as np
from loopy.kernel.data import GroupInameTag, Iname, LocalInameTag, UnrollHintTag
from pymbolic import flatten
from pymbolic import primitives as p
from pytools import UniqueNameGenerator

from feinsum.codegen.dialects import TensorMapTag, dialect_of
from feinsum.codegen.indexing import Expression, offset
from feinsum.codegen.targets import SHARED_POOL, target_for
from feinsum.device import Device
from feinsum.expr import Dtype, Extent
from feinsum.recipe import ENTRY_POINT, Argument, BoxAxis, ConstantArray, Grid, TensorMap

Unroll: TypeAlias = int | Literal["fully"]


@dataclass(frozen=True)
class Variable:
    """A variable is an array of the kernel. One of rank 0 has one entry, so it has an address."""

    name: str

    def __getitem__(self, coordinates: Sequence[Expression]) -> Expression:
        return p.Variable(self.name)[tuple(coordinates) or (0,)]


@dataclass(frozen=True)
class PrivateArray(Variable):
    """Each thread has its own copy of a private array."""

    shape: tuple[int, ...]
    dtype: Dtype


class KernelBuilder:
    """Every statement runs in each thread of each block, after the statement before it.

    The schedule places its own barriers: loopy cannot see through double buffers and reused bytes.
    Names are the builder's own, so nothing that a user wrote reaches generated code.
    """

    def __init__(
        self, device: Device, grid: Grid, threads: int, size_parameters: Sequence[str] = ()
    ) -> None:
        self.device = device
        self.grid = grid
        self.threads = threads
        self.arguments = {f"n{k}": Argument("size", k) for k in range(len(size_parameters))}
        self.constants: dict[Argument, ConstantArray] = {}
        self.fault_notes: dict[Argument, PrivateArray] = {}
        """While there are any, a thread notes bad indices in these, and not in the flags."""
        self.shared_bytes = 0
        self.shared_alignment = 16
        self._boxes: dict[str, tuple[BoxAxis, ...]] = {}
        self._bounds_check: bool | str = True
        self._preambles: list[tuple[str, str]] = []
        self._sizes = dict(zip(size_parameters, map(p.Variable, self.arguments), strict=True))
        self._name = UniqueNameGenerator(self.arguments)
        self._data: list[Any] = [lp.ValueArg(name, np.int64) for name in self.arguments]
        self._rules: dict[str, Any] = {}
        self._domains: list[Any] = []
        self._tags: dict[str, Any] = {}
        self._instructions: list[Any] = []
        self._loops: list[str] = []
        self._nests: set[tuple[str, ...]] = set()
        self._conditions: list[Expression] = []
        self.block = self._enter_loop("block", grid.limit * grid.copies, GroupInameTag(0))
        self.thread = self._enter_loop("thread", threads, LocalInameTag(0))

    def extent(self, extent: Extent) -> Expression:
        return self._sizes[extent] if isinstance(extent, str) else extent

    def has_size(self, name: str) -> bool:
        return name in self._sizes

    def further_size(self, argument: Argument) -> str:
        """Declare a size parameter that the builder was not made with, and name it for `extent`."""
        name = f"#{argument.position}"
        self._sizes[name] = self.run_time_scalar(argument, np.dtype(np.int64))
        return name

    def global_array(self, argument: Argument, shape: Sequence[Extent], dtype: Dtype) -> Variable:
        """Give an array in global memory, which is declared when it is first asked for."""
        if name := self._declared(argument):
            return Variable(name)
        name = self._name(argument.kind)
        # An empty array is never touched, but loopy's bounds check cannot know that.
        extents = tuple(self.extent(extent) or 1 for extent in shape) or (1,)
        strides = [flatten(math.prod(extents[axis + 1 :])) for axis in range(len(extents))]
        self._data.append(lp.GlobalArg(name, dtype, shape=extents, strides=tuple(strides)))
        self.arguments[name] = argument
        return Variable(name)

    def unchecked_entry(self, array: Variable, at: Sequence[Expression]) -> Expression:
        """Name an array by an entry that it may lack, for a helper that checks bounds itself."""
        self._bounds_check = "no_check"
        return array[at]

    def constant_entry(
        self, argument: Argument, shape: tuple[int, ...], dtype: Dtype, at: Sequence[Expression]
    ) -> Expression:
        """Read a small input from constant memory, if the language lets a launch fill that."""
        if (qualifier := dialect_of(self.device).constant_qualifier) is None:
            return self.global_array(argument, shape, dtype)[at]
        if argument not in self.constants:
            symbol, entries = f"constant{len(self.constants)}", math.prod(shape)
            self.constants[argument] = ConstantArray(symbol, argument, entries * dtype.itemsize)
            ctype = target_for(self.device, 1).get_dtype_registry().dtype_to_ctype(dtype)
            self._preambles.append((f"40_{symbol}", f"{qualifier} {ctype} {symbol}[{entries}];"))
        place = offset(at, (math.prod(shape[axis + 1 :]) for axis in range(len(shape))))
        return p.Variable(f"constant_{dtype.name}")(list(self.constants).index(argument), place)

    def tensor_map(
        self, argument: Argument, axes: Sequence[BoxAxis], dtype: Dtype
    ) -> list[Expression]:
        """Give the operands by which a bulk copy names an array and the shape of its boxes."""
        if not dialect_of(self.device).has_ptx:
            array = self.global_array(argument, [axis.extent for axis in axes], dtype)
            counts = (count for n, stride, length in axes for count in ((n,), stride, (length,)))
            numbers = (math.prod(map(self.extent, count)) for count in counts)
            return [self.unchecked_entry(array, [0] * len(axes)), *numbers]
        name = self._name("map")
        self._data.append(lp.ValueArg(name, np.int64, tags=frozenset([TensorMapTag()])))
        self.arguments[name], self._boxes[name] = argument, tuple(axes)
        return [p.Variable(name)]

    def tensor_maps(self, parameters: Sequence[str]) -> Iterator[TensorMap]:
        """Describe the tensor maps among the finished kernel's parameters."""
        for name, axes in self._boxes.items():
            named = [axis.extent for axis in axes if isinstance(axis.extent, str)]
            sizes = tuple((size, parameters.index(self._sizes[size].name)) for size in named)
            is_written = self.arguments[name].kind != "input"
            yield TensorMap(parameters.index(name), axes, is_written, sizes)

    def run_time_scalar(self, argument: Argument, dtype: Dtype) -> Expression:
        if not (name := self._declared(argument)):
            name = self._name(argument.kind)
            self._data.append(lp.ValueArg(name, dtype))
            self.arguments[name] = argument
        return p.Variable(name)

    def _declared(self, argument: Argument) -> str | None:
        return next((name for name, known in self.arguments.items() if known == argument), None)

    def shared_array(
        self, name: str, shape: Sequence[int], strides: Sequence[int], dtype: Dtype, start: int
    ) -> Variable:
        """Declare an array that begins at byte `start` of the block's shared memory."""
        entries = 1 + offset([extent - 1 for extent in shape], strides)
        self.shared_bytes = max(self.shared_bytes, start + entries * dtype.itemsize)
        where = {"base_storage": SHARED_POOL, "offset": start, "strides": tuple(strides) or (1,)}
        return self._temporary(name, shape or (1,), dtype, lp.AddressSpace.LOCAL, **where)

    def private_array(self, name: str, shape: Sequence[int], dtype: Dtype) -> PrivateArray:
        shape = tuple(shape) or (1,)
        name = self._temporary(name, shape, dtype, lp.AddressSpace.PRIVATE, order="C").name
        return PrivateArray(name, shape, dtype)

    def _temporary(
        self, name: str, shape: Sequence[int], dtype: Dtype, space: Any, **layout: Any
    ) -> Variable:
        name = self._name(name)
        self._data.append(lp.TemporaryVariable(name, dtype, tuple(shape), space, **layout))
        return Variable(name)

    def rule(self, name: str, parameters: Sequence[str], expression: Expression) -> Expression:
        """Declare a substitution rule, to be called with its parameters."""
        name = self._name(name)
        self._rules[name] = lp.SubstitutionRule(name, tuple(parameters), expression)
        return p.Variable(name)

    def let(self, name: str, value: Expression, dtype: type[np.integer] = np.int32) -> Expression:
        """Name an integer that is computed once."""
        value = offset([value], [1])
        if isinstance(value, int | p.Variable):
            return value
        variable = self._scalar(name, dtype)
        self.assign(variable, value)
        return variable

    def counter(self, name: str) -> Expression:
        """Declare an integer that starts at zero and may be assigned again."""
        variable = self._scalar(name, np.int32)
        self.assign(variable, 0)
        return variable

    def _scalar(self, name: str, dtype: type[np.integer]) -> Expression:
        return p.Variable(self._temporary(name, (), np.dtype(dtype), lp.AddressSpace.PRIVATE).name)

    def assign(self, target: Expression, value: Expression) -> None:
        self._append(lp.Assignment, target, value)

    def call(
        self,
        intrinsic: str,
        targets: Sequence[Expression] = (),
        *operands: Expression,
        selector: Expression = 0,
    ) -> None:
        self._append(lp.CallInstruction, tuple(targets), p.Variable(intrinsic)(selector, *operands))

    def barrier(self) -> None:
        self._append(lp.BarrierInstruction, synchronization_kind="local", mem_kind="local")

    def _append(self, kind: Any, *fields: Any, **options: Any) -> None:
        instruction = kind(
            *fields,
            id=f"s{len(self._instructions)}",
            depends_on=frozenset(previous.id for previous in self._instructions[-1:]),
            depends_on_is_final=True,
            within_inames=frozenset(self._loops),
            within_inames_is_final=True,
            predicates=frozenset(self._conditions),
            **options,
        )
        self._instructions.append(instruction)

    @contextmanager
    def counting_from(self, first: int) -> Iterator[None]:
        """Number the threads from this one on, and round to the start."""
        thread = self.thread
        if first:
            self.thread = self.let("turned", (thread + (self.threads - first)) % self.threads)
        yield
        self.thread = thread

    @contextmanager
    def in_teams_of(self, threads: int) -> Iterator[None]:
        """Treat each run of so many threads as if it were the whole block."""
        whole = self.thread, self.threads
        self.thread, self.threads = self.thread % threads, threads
        yield
        self.thread, self.threads = whole

    @contextmanager
    def when(self, *conditions: Expression) -> Iterator[None]:
        self._conditions += conditions
        yield
        del self._conditions[len(self._conditions) - len(conditions) :]

    @contextmanager
    def loop(self, name: str, count: Expression, unroll: Unroll = "fully") -> Iterator[Expression]:
        """Count from zero. Unrolling is left to the device's compiler, which does it faster."""
        if count == 1:
            yield 0
            return
        yield self._enter_loop(name, count, UnrollHintTag(None if unroll == "fully" else unroll))
        self._nests.add(tuple(self._loops[2:]))  # or loopy may swap loops with the same body
        self._loops.pop()

    @contextmanager
    def loops(
        self, name: str, counts: Sequence[Expression], unroll: Unroll = "fully"
    ) -> Iterator[list[Expression]]:
        with ExitStack() as nest:
            yield [nest.enter_context(self.loop(name, count, unroll)) for count in counts]

    def _enter_loop(self, name: str, count: Expression, tag: Any) -> Expression:
        name = self._name(name)
        if isinstance(count, int):
            self._domains.append(islpy.BasicSet(f"{{[{name}]: 0 <= {name} < {count}}}"))
        else:  # first, or loopy would hang it under the domains before it and refuse a second
            self._domains.insert(
                0, islpy.BasicSet(f"[{count}] -> {{[{name}]: 0 <= {name} < {count}}}")
            )
        self._tags[name] = tag
        self._loops.append(name)
        return p.Variable(name)

    def finish(
        self,
        resident_blocks: int = 1,
        index_dtype: type[np.integer] = np.int32,
        displaces: bool = False,
    ) -> Any:
        """Give the loopy kernel, unchecked. With `displaces`, it has a DisplacedLowering."""
        temporaries = [one for one in self._data if isinstance(one, lp.TemporaryVariable)]
        if self.shared_bytes:
            shape, space = (self.shared_bytes,), lp.AddressSpace.LOCAL
            pool = lp.TemporaryVariable(SHARED_POOL, np.uint8, shape, space)
            temporaries.append(pool.copy(alignment=self.shared_alignment))
        return lp.LoopKernel(
            domains=self._domains,
            instructions=self._instructions,
            args=[one for one in self._data if not isinstance(one, lp.TemporaryVariable)],
            assumptions=islpy.BasicSet("{ : }"),
            temporary_variables={one.name: one for one in temporaries},
            inames={name: Iname(name, frozenset([tag])) for name, tag in self._tags.items()},
            substitutions=self._rules,
            options=lp.Options(
                enforce_variable_access_ordered="no_check",
                enforce_array_accesses_within_bounds=self._bounds_check,
            ),
            target=target_for(self.device, resident_blocks, displaces),
            tags=frozenset(),
            name=ENTRY_POINT,
            preambles=self._preambles,
            loop_priority=frozenset(self._nests),
            index_dtype=lp.to_loopy_type(index_dtype),
        )
