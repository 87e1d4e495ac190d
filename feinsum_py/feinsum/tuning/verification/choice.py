"""Choosing the data that a kernel is checked on."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from feinsum.errors import VerificationError
from feinsum.expr import BatchedEinsum, Sizes, resolve_shape
from feinsum.expr.data import IndexArrays
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Computation
from feinsum.tuning.verification.data import NARROW, SIGNED, Interval, RandomData
from feinsum.tuning.verification.index_data import IndexData
from feinsum.tuning.verification.meshes import mesh_indices
from feinsum.tuning.verification.program_data import FINAL_WORK, DataSearch, program_of
from feinsum.tuning.verification.program_reference import ProgramReference
from feinsum.tuning.verification.program_sample import ProgramSample
from feinsum.tuning.verification.reference import LONG_SUM, EinsumReference
from feinsum.tuning.verification.sample import pinned_indices

Reference: TypeAlias = EinsumReference | ProgramReference
"""A reference holds operands, and the right results for them."""

_SHORT_PERIODS = (61, 67, 71, 73)


def choose_references(
    expr: Computation,
    sizes: Sizes,
    indices: IndexArrays | None = None,
    *,
    lenient: bool = False,
    insists: bool = True,
    may_skip: bool = False,
) -> list[Reference]:
    """Choose data sets that together check every result. The first is the one to time with.

    `lenient` suits other libraries, and starts accumulators at zero. If no data gives a meaningful
    check, this raises VerificationError, unless it does not insist: a variance of one number is 0
    whatever the data. `indices` has the user's index arrays, and the others are a mesh's.
    If it may skip, it leaves out the results that would take the host long at these sizes.
    """
    if isinstance(expr, BatchedEinsum) and (references := _for_einsum(expr, sizes, lenient)):
        return references
    mesh = IndexData(mesh_indices(expr, sizes, indices or {}), sizes)
    found: list[ProgramReference] = []
    unchecked: list[int] = []
    for rows, index_data in _assign_rows(expr, mesh, may_skip):
        checking, failed = DataSearch(expr, rows, index_data, lenient).run(insists)
        found, unchecked = found + checking, unchecked + failed
    if unchecked and (insists or not found):
        raise VerificationError(
            f"kernels for {expr.title} cannot be verified: on all the data that was tried, "
            f"output {unchecked[0]} is NaN, overflows, is lost in rounding errors or does not "
            "depend on the inputs. Use a wider dtype, or pass large constants as scalars"
        )
    if found and found[0].data.indices is mesh:
        return list(found)
    for_timing = replace(found[0].data if found else RandomData(expr, sizes), indices=mesh)
    nothing = ProgramSample.within(program_of(expr, ()), mesh, 0)
    return [ProgramReference(for_timing, nothing), *found]


def with_absent_entries(references: list[Reference]) -> Iterator[Reference]:
    """Make a data set with negative indices for each set of results that are checked together."""
    for first in {one.rows: one for one in reversed(references) if one.rows}.values():
        indices = first.data.indices
        if isinstance(first, ProgramReference) and indices and indices.arrays:
            with suppress(FloatingPointError):
                yield first.with_indices(indices.with_absent_entries(), FINAL_WORK)


def skips_results(expr: Computation, sizes: Sizes) -> bool:
    """Tell whether some result would take the host long to check at these sizes."""
    mesh = IndexData(mesh_indices(expr, sizes, {}), sizes)
    assigned = _assign_rows(expr, mesh, may_skip=True)
    return sum(len(rows) for rows, _ in assigned) < len(expr.results)


def lenient_reference(
    expr: Computation, sizes: Sizes, indices: IndexArrays | None = None
) -> Reference:
    """Return one data set on which any library's results can be checked, if that is quick."""
    reference, *_ = choose_references(expr, sizes, indices, lenient=True, may_skip=True)
    if not all(map(reference.is_meaningful, reference.rows)):
        raise VerificationError(f"no one set of data checks all the outputs of {expr.title}")
    return reference


def _assign_rows(
    expr: Computation, mesh: IndexData, may_skip: bool
) -> Iterator[tuple[list[int], IndexData]]:
    """Say on which index arrays each result is checked.

    A sum over a whole mesh would take the host long, so it gets one whose first elements repeat.
    """
    left = list(range(len(expr.results)))
    lengths = [n for one in expr.arrays.values() for n in resolve_shape(one.shape, mesh.sizes)]
    period = min(_SHORT_PERIODS, key=lambda p: sum(n % p == 0 for n in lengths))
    for indices in (mesh, mesh.repeating(period)) if mesh.arrays else (mesh,):
        if not left or ProgramSample.is_quick(program_of(expr, left), indices):
            rows = left
        else:
            rows = [row for row in left if ProgramSample.is_quick(program_of(expr, [row]), indices)]
        if rows:
            yield rows, indices
        left = [row for row in left if row not in rows]
    if left and not may_skip:
        yield left, mesh


def _for_einsum(expr: BatchedEinsum, sizes: Sizes, lenient: bool) -> list[Reference]:
    """Return nothing if no bound is tight: in other semirings, or for long signed chains."""
    if not expr.semiring.is_ordinary:
        return []
    signed = _in_range(expr, sizes, SIGNED, lenient)
    if not all(map(signed.is_meaningful, range(len(expr.results)))):
        return []
    may_drift = signed.terms > LONG_SUM and any(is_inexact(one.dtype) for one in expr.results)
    references: list[Reference] = [signed]
    if may_drift and not lenient:
        references.append(_in_range(expr, sizes, NARROW, lenient))
    if pinned_indices(expr, sizes) and not lenient:
        references.append(EinsumReference(signed.data, mirrored=True))
    return references


def _in_range(
    expr: Computation, sizes: Sizes, interval: Interval, lenient: bool
) -> EinsumReference:
    """Make a reference, with the operands scaled down if the results come near to overflowing."""
    intervals = dict.fromkeys(expr.arrays, interval)
    reference = EinsumReference(RandomData(expr, sizes, intervals), lenient)
    if not (factors := reference.scales_into_range()):
        return reference
    intervals = intervals | {name: interval.scaled(factor) for name, factor in factors.items()}
    return EinsumReference(RandomData(expr, sizes, intervals), lenient)
