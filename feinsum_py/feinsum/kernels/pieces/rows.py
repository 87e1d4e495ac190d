"""One kernel body serves many rows, so that code does not grow with their number."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted
from feinsum.codegen.indexing import Expression
from feinsum.codegen.ports import Port
from feinsum.codegen.wiring import PLAIN, Endpoint, Wiring, wiring_of, with_rows
from feinsum.device import Limits
from feinsum.expr import Array, BatchedEinsum, Dtype, Extent, Indices
from feinsum.plan import Tensor, arithmetic_dtype
from feinsum.recipe import Argument

_MOST_ROWS_IN_A_GROUP = 10
_MOST_ROWS_TOGETHER = 24
_MOST_GROUPS_IN_A_LAUNCH = 32


@dataclass(frozen=True)
class RowGroups:
    """An einsum's rows form equal groups, each of which binds the arrays of one template."""

    template: BatchedEinsum
    bindings: tuple[tuple[Argument, ...], ...]
    """For each group, this has what stands for the template's arrays and then for its outputs."""
    wiring: Wiring
    stored: tuple[tuple[tuple[Extent, ...], Dtype], ...] | None = None
    """What stands for the outputs has these shapes and dtypes, if not the outputs' own."""

    scalars = ()

    @property
    def copies(self) -> int:
        """Count the groups, each of which has blocks of its own."""
        return len(self.bindings)

    @property
    def size_parameters(self) -> tuple[str, ...]:
        return self.template.size_parameters

    def finish(self, builder: KernelBuilder, **options: Any) -> Emitted:
        return self.wiring.finish(builder, **options)

    def emit_launches(
        self, limits: Limits, emit: "Callable[[RowGroups], Emitted]"
    ) -> list[Emitted]:
        """Emit each launch's kernel. Those that differ only in their arrays are generated once."""
        firsts: dict[object, tuple[list[Argument], Emitted]] = {}
        kernels = []
        for groups in self._split(limits):
            bound = [one for binding in groups.bindings for one in binding]
            numbers: dict[Argument, int] = {}
            pattern = tuple(numbers.setdefault(one, len(numbers)) for one in bound)
            if pattern not in firsts or groups.wiring is not PLAIN:
                firsts[pattern] = bound, emit(groups)
            theirs, kernel = firsts[pattern]
            ours = dict(zip(theirs, bound, strict=True))
            arguments = tuple(ours.get(one, one) for one in kernel.launch.arguments)
            kernels.append(replace(kernel, launch=replace(kernel.launch, arguments=arguments)))
        return kernels

    def _split(self, limits: Limits) -> list["RowGroups"]:
        """Split the groups into as few launches as the limit on a kernel's arguments allows."""
        most_arrays = limits.arguments - len(self.template.size_parameters)
        launches: list[list[tuple[Argument, ...]]] = [[]]
        arrays: set[Argument] = set()
        for binding in self.bindings:
            arrays.update(binding)
            if len(arrays) > most_arrays or len(launches[-1]) == _MOST_GROUPS_IN_A_LAUNCH:
                launches.append([])
                arrays = set(binding)
            launches[-1].append(binding)
        return [replace(self, bindings=tuple(bindings)) for bindings in launches]

    def into_partial_sums(self, splits: int) -> "RowGroups":
        """Send row r's results to scratch array r, which has a part for each split."""
        template = self.template
        stored = tuple(
            ((splits, *template.output_shape), arithmetic_dtype(dtype))
            for dtype in template.output_dtypes
        )
        bindings = tuple(
            tuple(replace(one, kind="scratch") if one.kind == "output" else one for one in binding)
            for binding in self.bindings
        )
        return replace(self, bindings=bindings, stored=stored)

    def arrays(self) -> Iterator[tuple[Indices, int, float]]:
        """Describe each of the template's arrays and outputs.

        Each has its indices, its item size, and the share of the groups that are the first to use
        their array.
        """
        template = self.template
        indices = {
            array.name: term
            for row in template.rows
            for array, term in zip(row, template.inputs, strict=True)
        }
        forms = [(indices[name], array.dtype) for name, array in template.arrays.items()]
        forms += [(template.output, dtype) for dtype in template.output_dtypes]
        for (term, dtype), share in zip(forms, self._fresh_shares, strict=True):
            yield term, dtype.itemsize, share

    @cached_property
    def _fresh_shares(self) -> list[float]:
        """The shares are kept, since they take a pass over all rows and every assessment asks."""
        return [len(set(actual)) / len(actual) for actual in zip(*self.bindings, strict=True)]

    def open_ports(self, builder: KernelBuilder, group: Expression = None) -> dict[Tensor, Port]:
        """Open a port for each of the template's arrays and outputs, as `group` binds them.

        By default, blocks take the groups in turn.
        """
        if group is None:
            group = builder.block % len(self.bindings)
        template = self.template
        inputs = list(template.arrays.values())
        tensors = [Tensor("input", k, array.dtype) for k, array in enumerate(inputs)]
        tensors += [Tensor("output", k, dtype) for k, dtype in enumerate(template.output_dtypes)]
        forms = [(array.shape, array.dtype) for array in inputs]
        forms += self.stored or [(template.output_shape, dtype) for dtype in template.output_dtypes]
        declared: dict[Argument, Endpoint] = {}
        ports = {}
        actuals = zip(*self.bindings, strict=True)
        for tensor, (shape, dtype), actual in zip(tensors, forms, actuals, strict=True):
            for argument in actual:
                if argument not in declared:
                    declared[argument] = self.wiring.open(builder, argument, shape, dtype)
            arrays = [declared[argument] for argument in actual]
            ports[tensor] = Port(builder, arrays, len(shape), dtype, group)
        return ports


def row_groupings(expr: BatchedEinsum) -> dict[int, RowGroups]:
    """List the groupings by the number of rows in a group."""
    sizes = range(1, _MOST_ROWS_IN_A_GROUP + 1)
    groupings = {size: groups for size in sizes if (groups := group_rows(expr, size))}
    rows = len(expr.rows)
    # A prime number of rows, or rows of unlike dtypes, can share a pass only all together.
    if set(groupings) <= {1} and rows <= _MOST_ROWS_TOGETHER and (whole := group_rows(expr, rows)):
        groupings[rows] = whole
    return groupings


def group_rows(expr: BatchedEinsum, size: int) -> RowGroups | None:
    """Group consecutive rows by `size`; give None if the groups would differ in size or dtypes.

    Two operands of the template are one array only if they are one array in every group.
    """
    if len(expr.rows) % size:
        return None
    firsts = range(0, len(expr.rows), size)
    formal: dict[tuple[Array, ...], Array] = {}

    def template_row(rows: Sequence[tuple[Array, ...]]) -> tuple[Array, ...]:
        return tuple(
            formal.setdefault(actual, replace(actual[0], name=f"a{len(formal)}"))
            for actual in zip(*rows, strict=True)
        )

    rows = tuple(template_row(expr.rows[member::size]) for member in range(size))
    if any(len({array.dtype for array in actual}) > 1 for actual in formal):
        return None
    positions = {name: position for position, name in enumerate(expr.arrays)}
    bindings = tuple(
        tuple(Argument("input", positions[actual[group].name]) for actual in formal)
        + tuple(Argument("output", first + member) for member in range(size))
        for group, first in enumerate(firsts)
    )
    return RowGroups(with_rows(expr, rows), bindings, wiring_of(expr))
