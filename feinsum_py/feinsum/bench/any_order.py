"""Our kernels as `contract(order="any")` runs them: with the result's axes in the easiest order."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from feinsum.bench.clock import Contender, ContenderFactory
from feinsum.bench.operands import Operands
from feinsum.expr import BatchedEinsum
from feinsum.expr.spec import Spec
from feinsum.plan import concrete_extents
from feinsum.plan.result_order import easiest_order


def reordered(spec: Spec) -> Spec | None:
    """Give the spec with its result in the easiest order, if that is another."""
    if not isinstance(expr := spec.expr, BatchedEinsum):
        return None
    order = easiest_order(expr.inputs, expr.output, concrete_extents(expr, spec.sizes))
    return None if order == expr.output else replace(spec, expr=replace(expr, output=order))


def as_view(entry: Callable[[Spec], ContenderFactory], twin: Spec) -> ContenderFactory:
    """Enter a reordered spec, whose results count as views with the axes of the case's own."""
    assert isinstance(twin.expr, BatchedEinsum)
    return partial(_viewed, entry(twin), twin.expr)


@contextmanager
def _viewed(factory: ContenderFactory, twin: BatchedEinsum, own: Operands) -> Iterator[Contender]:
    assert isinstance(own.expr, BatchedEinsum)
    axes, operands = list(map(twin.output.index, own.expr.output)), copy.copy(own)
    operands.expr = twin
    with factory(operands) as contender:
        yield replace(contender, export=lambda result: contender.export(result).transpose(axes))
