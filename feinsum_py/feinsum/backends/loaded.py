"""A recipe with its kernels built and loaded on a device."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from feinsum.backends.base import Backend, Buffer
from feinsum.expr import Sizes
from feinsum.recipe import Code, Recipe


class LoadedRecipe:
    def __init__(self, backend: Backend, recipe: Recipe, binaries: Mapping[str, bytes]) -> None:
        self.backend = backend
        self.recipe = recipe
        shapes = {launch.kernel: launch for launch in recipe.launches}
        self._functions = {
            kernel: backend.load(binaries[kernel], launch.threads, launch.shared_bytes)
            for kernel, launch in shapes.items()
        }

    @classmethod
    def build(cls, backend: Backend, code: Code) -> Self:
        binaries = {digest: backend.compile(source) for digest, source in code.sources.items()}
        return cls(backend, code.recipe, binaries)

    def run(self, inputs: Sequence[Buffer], outputs: Sequence[Buffer], sizes: Sizes) -> None:
        """Enqueue every launch. All three arguments are in the expression's own order."""
        values: dict[str, Sequence[Buffer]] = {
            "input": inputs,
            "output": outputs,
            "scratch": [self.backend.allocate(item.nbytes(sizes)) for item in self.recipe.scratch],
            "size": [np.int64(size) for size in sizes.values()],
        }
        for launch in self.recipe.launches:
            if blocks := launch.grid.blocks(sizes):
                arguments = [values[one.kind][one.position] for one in launch.arguments]
                self._functions[launch.kernel](blocks, arguments)
