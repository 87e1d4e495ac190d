"""Our contenders: the tuned kernel, with and without the library, and the untuned default."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from typing import Any

from feinsum import runtime
from feinsum.backends import LoadedRecipe
from feinsum.bench.clock import Contender
from feinsum.bench.operands import Operands
from feinsum.canonical import canonical_form
from feinsum.device import Device
from feinsum.errors import BuildError
from feinsum.expr import Sizes, resolve_shape
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Recipe
from feinsum.runtime.arrays import DESCRIBERS, Layout, open_kind
from feinsum.runtime.call import Call
from feinsum.store import DatabaseLike
from feinsum.tuning.builder import Builder, Built
from feinsum.tuning.child import Child, Failure, wait_for
from feinsum.tuning.crew import BUILD_SECONDS, Crew


@contextmanager
def tuned(database: DatabaseLike, allowed: Allowances, operands: Operands) -> Iterator[Contender]:
    device = operands.backend.device
    kernel = runtime.compile(operands.expr, device, database, **asdict(allowed))
    # Asked of a kernel without records, `record_for` would generate the default.
    sizes = canonical_form(operands.expr).canonical_sizes(operands.sizes)
    records = runtime.query(operands.expr, device, database)
    has_records = any(not allowed.objection(record.recipe, sizes) for record in records)
    record = kernel.record_for(operands.sizes) if has_records else None
    if record is None:
        raise NotImplementedError("no usable record: tune it first, or give --tune-seconds")
    yield Contender(
        partial(kernel, **operands.native, **_numbers(operands)),
        lambda results: operands.backend.synchronize(),
        partial(_export, device),
        {"record": record.to_json(), "scratch_bytes": _scratch_bytes(record.recipe, operands)},
        "" if record.sizes == operands.sizes else "its record was tuned at other sizes",
    )


@contextmanager
def default(built: Built | Failure, operands: Operands) -> Iterator[Contender]:
    if isinstance(built, Failure):
        raise BuildError(built.message)
    backend, form = operands.backend, canonical_form(operands.expr)
    recipe = LoadedRecipe(backend, built.code.recipe, built.binaries)
    inputs = [operands.native[form.arrays[name]] for name in form.expr.arrays]
    scalars = [_numbers(operands)[form.arrays[scalar.name]] for scalar in form.expr.scalars]
    descriptions = [DESCRIBERS[type(array)](array) for array in inputs]
    kind = open_kind(list(form.expr.arrays), descriptions, backend)
    results = [operands.expr.results[row] for row in form.rows]
    run = Call(
        kind,
        recipe,
        form.canonical_sizes(operands.sizes),
        list(map(kind.layout, descriptions)),
        [Layout.dense(resolve_shape(one.shape, operands.sizes), one.dtype) for one in results],
        {},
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


def build_defaults(
    device: Device, problems: Sequence[tuple[Computation, Sizes]], allowed: Allowances
) -> list[Built | Failure]:
    """Generating a default takes longer than timing it, so all are made at once, in parallel."""
    crew = Crew(device, None)
    waiting = list(enumerate(problems))
    numbers: dict[Child, int] = {}
    built: dict[int, Built | Failure] = {}
    try:
        while len(built) < len(problems):
            for builder in crew.builders:
                if waiting and not builder.busy:
                    numbers[builder], (expr, sizes) = waiting.pop()
                    form = canonical_form(expr)
                    problem = form.expr, form.canonical_sizes(sizes)
                    builder.submit(BUILD_SECONDS, Builder.build_default, *problem, allowed)
            for builder in wait_for(crew.builders, BUILD_SECONDS):
                built[numbers[builder]] = builder.receive()
    finally:
        crew.stop()
    return [built[number] for number in range(len(problems))]


def _numbers(operands: Operands) -> dict[str, Any]:
    return {name: value.item() for name, value in operands.scalars.items()}


def _export(device: Device, result: Any) -> Any:
    return result.get() if (device.backend, device.kind) == ("opencl", "gpu") else result


def _scratch_bytes(recipe: Recipe, operands: Operands) -> int:
    sizes = canonical_form(operands.expr).canonical_sizes(operands.sizes)
    return recipe.scratch_bytes(sizes)
