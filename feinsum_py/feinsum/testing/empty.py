"""An einsum with an axis of length 0, which the tuner never meets."""

import numpy as np

from feinsum.backends import Backend, LoadedRecipe
from feinsum.expr import Sizes
from feinsum.expr.program import Computation
from feinsum.plan import count_entries
from feinsum.tuning.verification.harness import POISON, Finding

_GUARD_ENTRIES = 1024


class EmptyHarness:
    """This stands in for a Harness. Any results that there are sum no terms, and so are 0."""

    def __init__(self, backend: Backend, expr: Computation, sizes: Sizes) -> None:
        self._backend = backend
        self._sizes = sizes
        self._hosts = [
            np.empty(count_entries(one, sizes) + _GUARD_ENTRIES, one.dtype) for one in expr.results
        ]
        self._outputs = [backend.allocate(host.nbytes) for host in self._hosts]
        self._inputs = [
            backend.allocate(max(1, count_entries(one, sizes)) * one.dtype.itemsize)
            for one in expr.arrays.values()
        ]

    def restore_inputs(self) -> None:
        for buffer in self._inputs:
            self._backend.fill(buffer, 1)

    def verify(self, recipe: LoadedRecipe) -> Finding:
        for buffer in self._outputs:
            self._backend.fill(buffer, POISON)
        recipe.run(self._inputs, self._outputs, self._sizes)
        return Finding(self._check_outputs(), 0)

    def _check_outputs(self) -> str | None:
        for row, (buffer, host) in enumerate(zip(self._outputs, self._hosts, strict=True)):
            self._backend.read(buffer, host)
            if (host[-_GUARD_ENTRIES:].view(np.uint8) != POISON).any():
                return f"it wrote past the end of row {row}"
            if not (host[:-_GUARD_ENTRIES] == 0).all():
                return f"row {row} sums no terms, but is not 0"
        return None
