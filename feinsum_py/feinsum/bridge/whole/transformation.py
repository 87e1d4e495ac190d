"""The transformation of a whole translation unit, which falls back on the unit as it was."""

from functools import partial
from typing import Any

import loopy as lp
from loopy.check import check_bounds
from pymbolic import primitives as p

from feinsum.backends import DeviceLike, devices, find_device
from feinsum.bridge.dtypes import with_written_dtypes
from feinsum.bridge.errors import MatchError
from feinsum.bridge.host import Host
from feinsum.bridge.recognition import Match
from feinsum.bridge.retrieval import for_device
from feinsum.bridge.schedules import choose_schedule
from feinsum.bridge.selection import check_translation_unit, select_kernel
from feinsum.bridge.whole.assembly import assemble_unit
from feinsum.bridge.whole.bounds import inline_bounds
from feinsum.bridge.whole.distribution import (
    distribute,
    has_parallel_loops,
    widen_around_reductions,
)
from feinsum.bridge.whole.einsums import find_einsums
from feinsum.bridge.whole.fusion import fuse
from feinsum.bridge.whole.ordering import order_stages
from feinsum.bridge.whole.tasks import LOG
from feinsum.bridge.whole.variables import Variables
from feinsum.canonical import canonical_form
from feinsum.device import Device
from feinsum.errors import DatabaseError, FeinsumError
from feinsum.plan import complete_sizes
from feinsum.resolve import Resolver
from feinsum.runtime.cached import GENERATING
from feinsum.runtime.contraction.recording import call_counter
from feinsum.runtime.waiting import build_step
from feinsum.store import DatabaseLike, Layers, StoredRecords


def transform(t_unit: Any, device: DeviceLike = None, database: DatabaseLike = None) -> Any:
    """Return `t_unit` with a schedule for each of its einsums, and its other loops parallel.

    What cannot be transformed is left as it is, and the logger "feinsum" is told why.
    """
    check_translation_unit(t_unit)
    present = find_device(device if device is not None else _device_of(t_unit.target))
    stored = StoredRecords.of(present, database)
    with Layers.open(stored.database):
        pass  # so that a missing or damaged database is refused, whatever the unit holds
    try:
        with GENERATING:
            return _transform_unit(t_unit, Resolver(present, stored))
    except DatabaseError:
        raise
    except Exception as error:  # loopy raises errors of every kind
        trace = not isinstance(error, FeinsumError)
        LOG.warning("the translation unit is left as it is: %s", error, exc_info=trace)
        return t_unit


def _device_of(target: Any) -> Device | None:
    """Return the best device for which the target writes code, if there is one."""
    backend = "cuda" if isinstance(target, lp.CudaTarget) else "opencl"
    return next((device for device in devices() if device.backend == backend), None)


def _transform_unit(t_unit: Any, resolver: Resolver) -> Any:
    if not (entrypoints := t_unit.entrypoints - _called_in(t_unit)):
        raise MatchError("it has no entrypoint")
    transformed = for_device(t_unit, resolver.device)
    for name in sorted(entrypoints):
        kernel = inline_bounds(lp.expand_subst(select_kernel(t_unit, name)))
        _check(t_unit, kernel := _with_typed_sizes(kernel))
        transformed = _transform_kernel(
            transformed, kernel.copy(target=transformed.target), resolver
        )
    return transformed


def _called_in(t_unit: Any) -> set[str]:
    """Return the names of the functions that are called, which therefore cannot launch."""
    kernels = (one for one in t_unit.callables_table.values() if isinstance(one, lp.CallableKernel))
    instructions = (one for kernel in kernels for one in kernel.subkernel.instructions)
    calls = (one.expression for one in instructions if isinstance(one, lp.CallInstruction))
    return {call.function.name for call in calls if isinstance(call, p.Call)}


def _with_typed_sizes(kernel: Any) -> Any:
    """loopy knows an undeclared size's dtype from the domains, which will no longer hold it."""
    untyped = [arg.name for arg in kernel.args if arg.dtype is None]
    sizes = kernel.all_params().intersection(untyped)
    return lp.add_dtypes(kernel, dict.fromkeys(sizes, kernel.index_dtype))


def _check(t_unit: Any, kernel: Any) -> None:
    """Run those of loopy's checks that cannot see through the result, and so are turned off."""
    if any(isinstance(one, lp.CInstruction) for one in kernel.instructions):
        raise MatchError("it has an instruction in C, which may touch any variable")
    alone = t_unit.with_kernel(kernel).with_entrypoints(kernel.name)
    check_bounds(alone)
    if has_parallel_loops(kernel, kernel.instructions):
        if kernel.options.insert_gbarriers:
            raise MatchError("it has parallel loops, and leaves their barriers to loopy")
        lp.linearize(lp.preprocess_program(alone))


def _transform_kernel(t_unit: Any, kernel: Any, resolver: Resolver) -> Any:
    device = resolver.device
    kernel = with_written_dtypes(t_unit, kernel, kernel.get_written_variables())
    kernel = widen_around_reductions(kernel)
    if not (tasks := distribute(kernel)):
        return t_unit.with_kernel(kernel)
    options = kernel.options.copy(
        disable_global_barriers=True, enforce_array_accesses_within_bounds="no_check"
    )
    variables = Variables(t_unit, kernel.copy(options=options))
    tasks = find_einsums(fuse(tasks, variables), variables, device)
    # An array may have an offset. The kernel as it was took all of them in one launch.
    most_arrays = max(device.limits.arguments // 2, len(kernel.args))
    stages = list(order_stages(tasks, variables, most_arrays))
    return assemble_unit(t_unit, variables, stages, device, partial(_add_einsum, resolver))


def _add_einsum(resolver: Resolver, host: Host, match: Match) -> None:
    form, kind = canonical_form(match.expr), resolver.device.kind
    if count_call := call_counter(form.expr, kind):
        count_call()
    with build_step("scheduled", match.expr):
        schedule = choose_schedule(form.expr, complete_sizes(form.expr, {}, kind), resolver)
        host.add_einsum(match, form, schedule)
