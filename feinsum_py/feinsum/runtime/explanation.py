"""Saying what `compile` would run, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from feinsum.backends import DeviceLike, device_for, open_backend
from feinsum.canonical import CanonicalForm, canonical_form, simplify
from feinsum.device import Device
from feinsum.errors import DeviceError
from feinsum.expr import BatchedEinsum, Sizes, check_sizes, resolve_shape
from feinsum.expr.program import Computation, Program
from feinsum.plan import Plan, Work, best_plan, complete_sizes, count_work
from feinsum.plan.phases import phases_of
from feinsum.recipe import Allowances, Code
from feinsum.runtime.choice import Chooser
from feinsum.runtime.grouping import FusedGroup, Fusion
from feinsum.runtime.lookup import runnable_records, stored_name
from feinsum.store import (
    DatabaseLike,
    DeviceIdentity,
    Layers,
    Record,
    StoredRecords,
    default_database_path,
    format_settings,
    rank_by_sizes,
    read_code,
)
from feinsum.store.vocabulary import Vocabulary
from feinsum.text import labelled


@dataclass(frozen=True)
class ExplainedRoute:
    """This says what would run on one device."""

    device: str
    description: str
    record: Record | None
    notes: tuple[str, ...]
    code: Code | None = field(default=None, repr=False)
    """The code is None if the device is absent."""

    def sources(self) -> list[str]:
        """Return the text of each kernel, and a comment for each call of the library."""
        code = self.code or (read_code(self.record) if self.record else None)
        if code is None:
            raise DeviceError(f"there is no kernel for {self.device}: {'; '.join(self.notes)}")
        return [*code.sources.values(), *(f"// {gemm}" for gemm in code.recipe.gemms)]


@dataclass(frozen=True, repr=False)
class Explanation:
    expr: Computation
    key: str
    sizes: Sizes
    plan: Plan | Fusion
    work: Work
    route: ExplainedRoute

    @property
    def simplified(self) -> str | None:
        """Return the expression in the shapes that the plan uses, if they are not the caller's."""
        if isinstance(self.plan, Fusion) or self.plan.expr == self.expr:
            return None
        return str(self.plan.expr)

    def to_json(self) -> dict[str, Any]:
        return {
            "expression": str(self.expr),
            "simplified": self.simplified,
            "key": self.key,
            "sizes": dict(self.sizes),
            "plan": str(self.plan),
            **(self.plan.to_json() if isinstance(self.plan, Fusion) else {}),
            "flops": self.work.flops,
            "bytes": self.work.bytes,
            "device": self.route.device,
            "route": self.route.description,
            "record": self.route.record.to_json() if self.route.record else None,
            "notes": list(self.route.notes),
        }

    def __repr__(self) -> str:
        entries = [
            ("expression", str(self.expr)),
            ("simplified", self.simplified),
            ("key", self.key),
            ("sizes", format_settings(self.sizes)),
            ("plan", str(self.plan)),
            ("work", f"{self.work.flops:,} FLOPs, {self.work.bytes:,} bytes"),
            ("device", self.route.device),
            ("route", self.route.description),
            ("record", _measurement(self.route.record) if self.route.record else "none"),
            *(("note", note) for note in self.route.notes),
        ]
        return labelled(entries)


def explain(
    expr: Computation,
    device: DeviceLike = None,
    database: DatabaseLike = None,
    *,
    sizes: Sizes | None = None,
    library: bool = True,
    tf32: bool = False,
    scratch_bytes: int | None = None,
    deterministic: bool = False,
) -> Explanation:
    """Say what a call with `sizes` would run, and why. It builds that kernel, but runs nothing."""
    canonical_form(expr)  # refuses what is not an expression
    allowed = Allowances(library, tf32, scratch_bytes).when_deterministic(deterministic)
    given = check_sizes(expr, sizes)
    if deterministic and isinstance(expr, Program) and phases_of(expr):
        return _explain_phases(expr, device, database, given, allowed)
    return _explain(expr, device, database, given, allowed, deterministic)


def _explain(
    expr: Computation,
    device: DeviceLike,
    database: DatabaseLike,
    given: Sizes,
    allowed: Allowances,
    is_steady: bool,
) -> Explanation:
    form = canonical_form(expr)
    with Layers.open(database) as layers:
        stored, names = layers.records(form), layers.device_names()
        searched = " or ".join(str(layer.path) for layer in layers.databases)
    try:
        backend = open_backend(device_for(expr, device))
    except DeviceError as error:
        name = stored_name(device, names, error)
        records = [record for record in stored if record.device.name == name]
        sizes = _assumed_sizes(expr, given, records, "gpu")
        at = form.canonical_sizes(sizes)
        usable = [record for record in records if not allowed.objection(record.recipe, at)]
        miss = "no record is allowed" if records else _why_missed(searched, stored)
        route = _absent_route(form, name, usable, sizes, miss)
    else:
        runnable = runnable_records(form, backend.device, database)
        sizes = _assumed_sizes(expr, given, runnable, backend.device.kind)
        miss = "no record can be used" if runnable else _why_missed(searched, stored)
        chooser = Chooser(
            form, backend, runnable, allowed, StoredRecords.of(backend.device, database), is_steady
        )
        route = _present_route(form, chooser, backend.device, sizes, miss)
        if allowed.library and (fault := backend.library_fault()):
            route = replace(route, notes=(*route.notes, fault))
    plan: Plan | Fusion
    if isinstance(expr, Program):
        source = route.code or route.record
        plan = Fusion.of(expr, sizes, source.recipe if source else None)
    else:
        plan = best_plan(simplify(expr), sizes)
    return Explanation(expr, form.key, sizes, plan, count_work(expr, sizes), route)


def _explain_phases(
    program: Program, device: DeviceLike, database: DatabaseLike, given: Sizes, allowed: Allowances
) -> Explanation:
    """Explain each local program as any other, with the additions after it."""
    sizes, groups, routes, saved = dict(given), list[FusedGroup](), list[ExplainedRoute](), 0
    try:
        backend = open_backend(device_for(program, device))
    except DeviceError:
        backend = None
    kind = backend.device.kind if backend else "gpu"
    for phase in phases_of(program):
        if local := phase.local:
            own = {name: sizes[name] for name in local.size_parameters if name in sizes}
            part = _explain(local, device, database, own, allowed, is_steady=True)
            assert isinstance(part.plan, Fusion)
            sizes |= part.sizes
            groups += part.plan.groups
            saved += part.plan.bytes_saved
            routes.append(part.route)
        at = complete_sizes(program, sizes, kind)
        groups += (FusedGroup.adding(addition, at) for addition in phase.additions)
    sizes, code = complete_sizes(program, sizes, kind), None
    if backend:
        from feinsum.runtime.ordered import OrderedProgram  # which loads loopy

        stored = StoredRecords.of(backend.device, database)
        code = OrderedProgram(program, backend, allowed, stored).join(sizes, {}).code
    route = ExplainedRoute(
        f"{backend.device} ({backend.device.name})" if backend else f"{device} (not present)",
        "; ".join([*(one.description for one in routes), "additions in a fixed order"]),
        routes[0].record if routes else None,
        tuple(dict.fromkeys(note for one in routes for note in one.notes)),
        code,
    )
    plan = Fusion(tuple(groups), saved + sum(group.bytes for group in groups))
    key = canonical_form(program).key
    return Explanation(program, key, sizes, plan, count_work(program, sizes), route)


def _assumed_sizes(
    expr: Computation, given: Sizes, records: Sequence[Record], kind: Literal["gpu", "cpu"]
) -> Sizes:
    """Return `given`, completed with the tuned sizes that are nearest to the usual ones."""
    usual = complete_sizes(expr, given, kind)
    return {**rank_by_sizes(records, usual)[0].sizes, **given} if records else usual


def _why_missed(searched: str, stored: Sequence[Record]) -> str:
    if not searched:
        return f"there is no database yet at {default_database_path()}"
    if not stored:
        return f"this einsum has no record in {searched}"
    devices = sorted({str(record.device) for record in stored})
    return f"this einsum has records in {searched} only for {', '.join(devices)}"


def _absent_route(
    form: CanonicalForm, name: str, records: Sequence[Record], sizes: Sizes, miss: str
) -> ExplainedRoute:
    device = f"{name} (not present)"
    if not records:
        return ExplainedRoute(
            device, "the untuned default, which only the device can tell", None, (miss,)
        )
    record = rank_by_sizes(records, sizes)[0]
    point = Vocabulary.of(form).point(record.space, record.params)
    return ExplainedRoute(device, f"tuned, {record.route}: {point}", record, ())


def _present_route(
    form: CanonicalForm, chooser: Chooser, device: Device, sizes: Sizes, miss: str
) -> ExplainedRoute:
    choice = chooser.choose(sizes)
    found = choice.resolution
    own = vocabulary = Vocabulary.of(form)
    if choice.record:
        origin, reasons = "tuned", list(_differences(choice.record, device, sizes))
    elif found.source:
        neighbour, record = found.source
        assert isinstance(neighbour, BatchedEinsum)
        vocabulary = Vocabulary.of_borrowed(form, neighbour)
        origin, reasons = "borrowed", [miss, _describe_neighbour(neighbour, record)]
    else:
        borrows = any(one.origin.startswith("borrowed") for one in found.code.recipe.groupings)
        origin, reasons = "borrowed" if borrows else "untuned default", [miss]
    point = vocabulary.point(found.space, found.params)
    return ExplainedRoute(
        device=f"{device} ({device.name})",
        description=f"{origin}, {found.code.recipe.route}: {point}",
        record=choice.record,
        notes=(*map(own.text, chooser.notes), *reasons),
        code=found.code,
    )


def _describe_neighbour(expr: BatchedEinsum, record: Record) -> str:
    rows = "1 row" if len(expr.rows) == 1 else f"{len(expr.rows)} rows"
    shapes = ", ".join(str(resolve_shape(one.shape, record.sizes)) for one in expr.rows[0])
    return (
        f"the parameters come from its neighbour with {rows} of the shapes {shapes}, "
        f"which took {record.figures} on {record.device}"
    )


def _measurement(record: Record) -> str:
    at_sizes = f" at {format_settings(record.sizes)}" if record.sizes else ""
    return f"{record.figures}{at_sizes} on {record.device}"


def _differences(record: Record, device: Device, sizes: Sizes) -> Iterator[str]:
    """Say how the record's measurement differs from this use of it."""
    measured = record.device
    if not measured.is_model_of(device):
        yield f"borrowed from {measured}, which has the same architecture, {device.architecture}"
    elif measured != DeviceIdentity.of(device):
        yield (
            f"timed with {measured.driver} and {measured.compiler}; "
            f"rebuilt with {device.driver} and {device.compiler}"
        )
    if record.sizes != sizes:
        yield f"the nearest sizes that were tuned are {format_settings(record.sizes)}"
