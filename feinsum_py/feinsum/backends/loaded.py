"""A recipe with its kernels built and loaded on a device."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, TypeAlias

import numpy as np

from feinsum.backends.base import Backend, Buffer
from feinsum.errors import ArgumentError
from feinsum.expr import Sizes
from feinsum.recipe import Argument, Code, Gemm, Launch, Recipe

_Action: TypeAlias = Callable[[Sequence[Any]], None]


@dataclass(frozen=True, slots=True)
class _Bound:
    """All that depends on the sizes alone."""

    sizes: Sizes
    size_arguments: list[np.int64]
    buffer_bytes: list[int]
    actions: list[tuple[_Action, list[Argument]]]
    """Their scratch arguments count in the buffers."""


class LoadedRecipe:
    def __init__(self, backend: Backend, recipe: Recipe, binaries: Mapping[str, bytes]) -> None:
        self.backend = backend
        self.recipe = recipe
        shapes = {launch.kernel: launch for launch in recipe.launches}
        self._functions = {
            kernel: backend.load(binaries[kernel], launch.threads, launch.shared_bytes)
            for kernel, launch in shapes.items()
        }
        self._gemms = {gemm: backend.load_gemm(gemm) for gemm in recipe.gemms}
        self._latest: _Bound | None = None

    @classmethod
    def build(cls, backend: Backend, code: Code) -> Self:
        binaries = {digest: backend.compile(source) for digest, source in code.sources.items()}
        return cls(backend, code.recipe, binaries)

    def run(self, inputs: Sequence[Buffer], outputs: Sequence[Buffer], sizes: Sizes) -> None:
        """Enqueue every step. All three arguments are in the expression's own order."""
        bound = self._latest
        if bound is None or bound.sizes != sizes:
            bound = self._latest = self._bind(sizes)
        values: dict[str, Sequence[Buffer]] = {
            "input": inputs,
            "output": outputs,
            "scratch": [self.backend.borrow(nbytes) for nbytes in bound.buffer_bytes],
            "size": bound.size_arguments,
        }
        for action, arguments in bound.actions:
            action([values[one.kind][one.position] for one in arguments])

    def _bind(self, sizes: Sizes) -> _Bound:
        buffer_bytes, homes = self.recipe.scratch_buffers(sizes)

        def place(one: Argument) -> Argument:
            return Argument("scratch", homes[one.position]) if one.kind == "scratch" else one

        actions = [
            (action, list(map(place, step.arguments)))
            for step in self.recipe.steps
            for action in self._unless_empty(step, sizes)
        ]
        return _Bound(dict(sizes), list(map(np.int64, sizes.values())), buffer_bytes, actions)

    def _unless_empty(self, step: Launch | Gemm, sizes: Sizes) -> Iterator[_Action]:
        if isinstance(step, Launch):
            if blocks := step.grid.blocks(sizes):
                yield partial(self._functions[step.kernel], blocks)
            return
        if not step.fits_int32(sizes):
            raise ArgumentError("these matrices are too long for the library: give library=False")
        at = step.at(sizes)
        if at.calls and at.batch and at.m and at.n:
            yield partial(self._gemms[step], at)
