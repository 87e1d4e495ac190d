"""The spaces whose points are made without splitting a program, and lending points between them."""

from dataclasses import replace
from typing import TypeAlias

from feinsum.canonical import respell_like
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum, Sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Argument, Code, Params, TunedCode
from feinsum.spaces.chain import ChainSpace
from feinsum.spaces.composition import Composition
from feinsum.spaces.fused import FUSED_SPACES
from feinsum.spaces.incache import InCacheSpace
from feinsum.spaces.onchip import OnChipSpace
from feinsum.spaces.pieces.chained import WholeChainSpace
from feinsum.spaces.single import SINGLE_STEP_SPACES, by_promise
from feinsum.spaces.space import CodeLookup, Space

Problem: TypeAlias = tuple[Computation, Sizes, Device, Allowances, CodeLookup | None]
"""The arguments of a Space."""

EINSUM_SPACES: tuple[type[Space], ...] = (*SINGLE_STEP_SPACES, ChainSpace)
CHAIN_SPACES: tuple[type[WholeChainSpace], ...] = (OnChipSpace, InCacheSpace)
"""Those that keep the intermediates of a chain out of memory."""
WHOLE_PROGRAM_SPACES: tuple[type[Space], ...] = (*CHAIN_SPACES, *FUSED_SPACES)


def applicable(kinds: tuple[type[Space], ...], problem: Problem) -> list[Space]:
    """Most promising first."""
    return by_promise([kind(*problem) for kind in kinds])


def borrow(lender: TunedCode, problem: Problem) -> tuple[Params, Code]:
    """An einsum's code from the point of a relative, or IllegalScheduleError."""
    expr, sizes, device, allowed, stored = problem
    point = lender.space, lender.space_version
    kind = next((one for one in EINSUM_SPACES if (one.name, one.version) == point), None)
    if not (kind and isinstance(expr, BatchedEinsum) and isinstance(lender.expr, BatchedEinsum)):
        raise IllegalScheduleError(f"there is no space {lender.space!r} of that version")
    respelt = respell_like(expr, lender.expr)
    space = kind(respelt, sizes, device, replace(allowed, tf32=lender.recipe.tf32), stored)
    if not space.applies():
        raise IllegalScheduleError("the relative's space does not apply")
    params, names, whole = space.nearest(lender.params), list(expr.arrays), Composition(expr)
    whole.add(
        space.generate(params),
        [Argument("input", names.index(name)) for name in respelt.arrays],
        [Argument("output", row) for row in range(len(respelt.rows))],
        {name: name for name in respelt.size_parameters},
    )
    code = whole.finish()
    if objection := allowed.objection(code.recipe, sizes):
        raise IllegalScheduleError(objection)
    return params, code
