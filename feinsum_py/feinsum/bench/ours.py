"""Our contenders: the tuned kernel, with and without the library, and the untuned default."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from typing import Any

from feinsum import runtime
from feinsum.backends import LoadedRecipe, Start
from feinsum.bench.clock import Contender, ContenderFactory
from feinsum.bench.operands import Operands
from feinsum.canonical import canonical_form
from feinsum.device import Device
from feinsum.errors import BuildError
from feinsum.expr import resolve_shape
from feinsum.expr.program import as_program
from feinsum.expr.spec import Spec
from feinsum.recipe import Allowances, Recipe
from feinsum.runtime.arrays import DESCRIBERS, Layout, open_kind
from feinsum.runtime.call import Call
from feinsum.runtime.kernel import Kernel
from feinsum.store import DatabaseLike, Record
from feinsum.tuning.workers.builder import Builder, Built
from feinsum.tuning.workers.child import Failure
from feinsum.tuning.workers.pool import WorkerPool
from feinsum.tuning.workers.timing_worker import SearchKey


def tuned(
    spec: Spec, device: Device, database: DatabaseLike, allowed: Allowances
) -> ContenderFactory:
    kernel = runtime.compile(spec.expr, device, database, **asdict(allowed))
    # Asked of a kernel without records, `record_for` would generate the default.
    sizes = canonical_form(spec.expr).canonical_sizes(spec.sizes)
    records = runtime.query(spec.expr, device, database)
    has_records = any(not allowed.objection(record.recipe, sizes) for record in records)
    record = kernel.record_for(spec.sizes) if has_records else None
    if record is None:
        raise NotImplementedError("no usable record: tune it first, or give --tune-seconds")
    return partial(_tuned, kernel, record)


class Defaults:
    """These are the untuned kernels.

    Generating one is slower than timing it, so a pool does that.
    """

    def __init__(self, pool: WorkerPool, allowed: Allowances) -> None:
        self._pool = pool
        self._allowed = allowed
        self._builds: dict[SearchKey, Future[Built | Failure]] = {}

    def build(self, spec: Spec) -> Future[Built | Failure]:
        form = canonical_form(spec.expr)
        sizes = form.canonical_sizes(spec.sizes)
        key = SearchKey(form.expr, tuple(sizes.items()))
        if key not in self._builds:
            arguments = form.expr, sizes, self._allowed
            request = self._pool.build(key, Builder.build_default, *arguments, is_urgent=False)
            self._builds[key] = request.reply
        return self._builds[key]

    def entry(self, spec: Spec) -> ContenderFactory:
        built = self.build(spec).result()
        if isinstance(built, Failure):
            raise BuildError(built.message)
        return partial(_default, built)


@contextmanager
def _tuned(kernel: Kernel, record: Record, operands: Operands) -> Iterator[Contender]:
    arguments, bound = operands.native | _numbers(operands), _bound_names(operands)
    if bound:
        kernel = kernel.bind(sizes=operands.sizes, **{name: arguments.pop(name) for name in bound})
    yield Contender(
        partial(kernel, **arguments),
        lambda results: operands.backend.synchronize(),
        partial(_export, kernel.device),
        {"record": record.to_json(), "scratch_bytes": _scratch_bytes(record.recipe, operands)},
        "" if record.sizes == operands.sizes else "its record was tuned at other sizes",
    )


@contextmanager
def _default(built: Built, operands: Operands) -> Iterator[Contender]:
    backend, form = operands.backend, canonical_form(operands.expr)
    recipe = LoadedRecipe(backend, built.code.recipe, built.binaries)
    bound = _bound_names(operands)
    recipe = recipe.with_fixed(
        [k for k, x in enumerate(form.expr.arrays) if form.arrays[x] in bound]
    )
    inputs = [operands.native[form.arrays[name]] for name in form.expr.arrays]
    scalars = [_numbers(operands)[form.arrays[scalar.name]] for scalar in form.expr.scalars]
    descriptions = [DESCRIBERS[type(array)](array) for array in inputs]
    kind = open_kind(list(form.expr.arrays), descriptions, backend)
    results = [operands.expr.results[row] for row in form.rows]
    layouts = [Layout.dense(resolve_shape(one.shape, operands.sizes), one.dtype) for one in results]
    accumulators = as_program(operands.expr).accumulators
    run = Call(
        kind,
        recipe,
        form.canonical_sizes(operands.sizes),
        list(map(kind.layout, descriptions)),
        layouts,
        {},
        starts=[Start(k, layouts[k].nbytes) for k, x in enumerate(results) if x in accumulators],
    )
    callers_order = sorted(range(len(form.rows)), key=form.rows.__getitem__)

    def call() -> list[Any]:
        outputs = run(list(inputs), scalars)
        return [outputs[row] for row in callers_order]

    yield Contender(
        call,
        lambda results: backend.synchronize(),
        partial(_export, backend.device),
        {"route": recipe.recipe.route, "scratch_bytes": _scratch_bytes(recipe.recipe, operands)},
    )


def _bound_names(operands: Operands) -> list[str]:
    """Name what a solver would bind: the index arrays, and with them the operators."""
    arrays = operands.expr.arrays.items() if operands.indices else ()
    return [
        name
        for name, array in arrays
        if name in operands.indices or not any(isinstance(n, str) for n in array.shape)
    ]


def _numbers(operands: Operands) -> dict[str, Any]:
    return {name: value.item() for name, value in operands.scalars.items()}


def _export(device: Device, result: Any) -> Any:
    return result.get() if (device.backend, device.kind) == ("opencl", "gpu") else result


def _scratch_bytes(recipe: Recipe, operands: Operands) -> int:
    sizes = canonical_form(operands.expr).canonical_sizes(operands.sizes)
    return recipe.scratch_bytes(sizes)
