"""Choosing the data that a kernel is checked on."""

from typing import TypeAlias

from feinsum.errors import VerificationError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Computation
from feinsum.tuning.verification.data import NARROW, SIGNED, Interval, RandomData
from feinsum.tuning.verification.program_data import DataSearch
from feinsum.tuning.verification.program_reference import ProgramReference
from feinsum.tuning.verification.reference import LONG_SUM, EinsumReference

Reference: TypeAlias = EinsumReference | ProgramReference
"""A reference holds operands, and the right results for them."""


def choose_references(
    expr: Computation, sizes: Sizes, *, lenient: bool = False, insists: bool = True
) -> list[Reference]:
    """Choose data sets that together check every result. The first is the one to time with.

    `lenient` suits other libraries. If no data gives a meaningful check, this raises
    VerificationError, unless it does not insist: a variance of one number is 0 whatever the data.
    """
    is_einsum = isinstance(expr, BatchedEinsum) and expr.semiring.is_ordinary
    if is_einsum and (references := _for_einsum(expr, sizes, lenient)):
        return references
    found, unchecked = DataSearch(expr, sizes, lenient).run(insists)
    if unchecked and (insists or not found):
        raise VerificationError(
            f"kernels for {expr.title} cannot be verified: on all the data that was tried, "
            f"output {unchecked[0]} is NaN, overflows, is lost in rounding errors or does not "
            "depend on the inputs. Use a wider dtype, or pass large constants as scalars"
        )
    return list(found)


def lenient_reference(expr: Computation, sizes: Sizes) -> Reference:
    """Return one data set on which every result of any library can be checked."""
    reference, *_ = choose_references(expr, sizes, lenient=True)
    if not all(map(reference.is_meaningful, range(len(expr.results)))):
        raise VerificationError(f"no one set of data checks all the outputs of {expr.title}")
    return reference


def _for_einsum(expr: Computation, sizes: Sizes, lenient: bool) -> list[Reference]:
    """Return nothing if the bound is too loose, as it is for a long chain of signed operands."""
    signed = _in_range(expr, sizes, SIGNED, lenient)
    if not all(map(signed.is_meaningful, range(len(expr.results)))):
        return []
    may_drift = signed.terms > LONG_SUM and any(is_inexact(one.dtype) for one in expr.results)
    if lenient or not may_drift:
        return [signed]
    return [signed, _in_range(expr, sizes, NARROW, lenient)]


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
