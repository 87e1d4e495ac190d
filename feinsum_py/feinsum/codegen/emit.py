"""This turns loopy kernels into a recipe and its sources."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dialects import dialect_of
from feinsum.codegen.dtypes import working_dtype
from feinsum.codegen.linearized import generate
from feinsum.expr import Array
from feinsum.recipe import Code, Launch, Recipe, Scratch, source_digest


@dataclass(frozen=True)
class Emitted:
    launch: Launch
    source: str


def emit(builder: KernelBuilder, **options: Any) -> Emitted:
    """Generate the kernel that `builder` holds; `options` are those of its `finish`."""
    source, passed = generate(builder.finish(**options))
    launch = Launch(
        kernel=source_digest(source),
        grid=builder.grid,
        threads=builder.threads,
        shared_bytes=builder.shared_bytes if dialect_of(builder.device).dynamic_shared else 0,
        arguments=tuple(builder.arguments[name] for name in passed),
        constants=tuple(builder.constants.values()),
        tensor_maps=tuple(builder.tensor_maps(passed)),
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
