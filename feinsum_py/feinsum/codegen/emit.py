"""This turns loopy kernels into a recipe and its sources."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import loopy as lp
from loopy.schedule.tools import get_subkernel_arg_info

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dialects import dialect_of
from feinsum.codegen.dtypes import working_dtype
from feinsum.expr import Array
from feinsum.recipe import ENTRY_POINT, Code, Launch, Recipe, Scratch, source_digest


@dataclass(frozen=True)
class Emitted:
    launch: Launch
    source: str


def emit(builder: KernelBuilder, **options: Any) -> Emitted:
    """Generate the kernel that `builder` holds; `options` are those of its `finish`."""
    with lp.CacheMode(False):  # candidates are never repeated, and hashing them is slow
        t_unit = lp.linearize(lp.preprocess_program(builder.finish(**options)))
        source = lp.generate_code_v2(t_unit).device_code() + "\n"
    passed = get_subkernel_arg_info(t_unit[ENTRY_POINT], ENTRY_POINT).passed_names
    launch = Launch(
        kernel=source_digest(source),
        grid=builder.grid,
        threads=builder.threads,
        shared_bytes=builder.shared_bytes if dialect_of(builder.device).dynamic_shared else 0,
        arguments=tuple(builder.arguments[name] for name in passed),
        constants=tuple(builder.constants.values()),
    )
    return Emitted(launch, source)


def scalar_dtypes(scalars: Iterable[Array]) -> tuple[str, ...]:
    """Name the dtypes in which kernels take these run-time scalars."""
    return tuple(working_dtype(scalar.dtype).name for scalar in scalars)


def assemble(
    kernels: Iterable[Emitted], scratch: Iterable[Scratch] = (), scalars: Iterable[Array] = ()
) -> Code:
    kernels = list(kernels)
    launches = tuple(kernel.launch for kernel in kernels)
    recipe = Recipe(launches, tuple(scratch), scalars=scalar_dtypes(scalars))
    return Code(recipe, {kernel.launch.kernel: kernel.source for kernel in kernels})
