"""The transformation that gives an einsum in a user's kernel its tuned schedule."""

from dataclasses import dataclass, field
from typing import Any

import loopy as lp

from feinsum.backends import DeviceLike, device_for, find_device
from feinsum.bridge.matching import match_einsum
from feinsum.bridge.rescheduling import reschedule
from feinsum.bridge.schedules import choose_schedule
from feinsum.bridge.selection import select_in_entrypoint
from feinsum.canonical import canonical_form, canonicalize_einsum
from feinsum.codegen.hosted import HostingCudaTarget, HostingOpenCLTarget
from feinsum.device import Device, can_compute
from feinsum.errors import ArgumentError, DtypeError
from feinsum.expr import BatchedEinsum
from feinsum.expr.dtypes import is_half
from feinsum.plan import complete_sizes
from feinsum.resolve import Resolver
from feinsum.runtime.cached import GENERATING
from feinsum.runtime.waiting import build_step
from feinsum.store import DatabaseLike, StoredRecords


def retrieve(
    expr: BatchedEinsum, device: DeviceLike = None, database: DatabaseLike = None
) -> "Transformation":
    """Return a loopy transformation that gives `expr`'s instructions its best known schedule.

    A miss gives the nearest record's schedule, or else the untuned default.
    """
    present = find_device(device_for(expr, device))
    check_dtypes(canonicalize_einsum(expr), present)
    stored = StoredRecords.of(present, database)
    stored.own(canonicalize_einsum(expr))  # so that a missing or damaged database is refused now
    return Transformation(expr, present, Resolver(present, stored))


@dataclass(frozen=True)
class Transformation:
    expr: BatchedEinsum
    device: Device
    resolver: Resolver = field(repr=False)

    def __call__(self, t_unit: Any, insn_match: Any = None, kernel_name: str | None = None) -> Any:
        """Return `t_unit` with launches of their own in place of the matched instructions."""
        with build_step("scheduled", self.expr), GENERATING:
            t_unit, kernel_name, insn_match = select_in_entrypoint(t_unit, kernel_name, insn_match)
            t_unit = for_device(t_unit, self.device)
            match = match_einsum(t_unit, self.expr, kernel_name, insn_match)
            fixed = {name: size for name, size in match.sizes.items() if isinstance(size, int)}
            sizes = complete_sizes(self.expr, fixed, self.device.kind)
            form = canonical_form(self.expr)
            schedule = choose_schedule(form.expr, form.canonical_sizes(sizes), self.resolver)
            return reschedule(t_unit, match, form, schedule)


def check_dtypes(expr: BatchedEinsum, device: Device) -> None:
    for dtype in {operand.dtype for operand in expr.arrays.values()}:
        if is_half(dtype) or (dtype.kind == "c" and device.backend == "cuda"):
            raise DtypeError(f"loopy's targets lack {dtype} on {device}: use feinsum.compile")
    if not can_compute(device, expr):
        raise DtypeError(f"{device} ({device.name}) has no float64 arithmetic")


def for_device(t_unit: Any, device: Device) -> Any:
    """A schedule for CUDA holds PTX, so the whole unit becomes CUDA."""
    target = t_unit.target
    if device.backend == "cuda":
        return t_unit.copy(target=HostingCudaTarget(getattr(target, "extern_c", True)))
    if not isinstance(target, lp.OpenCLTarget):
        raise ArgumentError(
            f"{device} runs OpenCL, but the translation unit has a {type(target).__name__}: "
            "give it a loopy.PyOpenCLTarget"
        )
    if type(target) is lp.OpenCLTarget:
        return t_unit.copy(
            target=HostingOpenCLTarget(target.atomics_flavor, target.use_int8_for_bool)
        )
    return t_unit
