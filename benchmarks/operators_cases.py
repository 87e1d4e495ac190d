"""A spec of operators.yaml with its mesh, its random data and the results that it should give."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from importlib import import_module

import numpy as np
import operators_meshes as meshes
import operators_peers as peers

from feinsum.expr import resolve_shape
from feinsum.plan.phases import phases_of

_SCALARS = {"a": -0.5, "b": 0.9, "dt": 1e-3}
_TOLERANCES = {"float64": 1e-11, "float32": 1e-4}
"""The largest error in any entry, relative to the largest entry."""


@dataclass(frozen=True)
class Workload:
    mesh: Callable
    formulations: Mapping[str, Callable]
    """The ways in which a peer may compute it. The first also gives the expected results."""
    state: tuple[str, ...] = ("x",)
    """The arrays that a solver changes between calls. The others are bound."""


_HEXAHEDRA = Workload(meshes.hexahedra, peers.HEXAHEDRA)
WORKLOADS = {
    **dict.fromkeys(["bp1", "bp3", "bp5", "vector_poisson"], _HEXAHEDRA),
    "wave": Workload(meshes.periodic_tetrahedra, {"gemm": peers.wave}, ("p", "u", "kp", "ku")),
    "euler": Workload(
        partial(meshes.periodic_tetrahedra, weak=True), {"gemm": peers.euler}, ("q", "k")
    ),
    "linear_tetrahedra": Workload(
        meshes.unstructured_tetrahedra, {"sums": peers.linear_tetrahedra}
    ),
    "graph_messages": Workload(meshes.graph, {"sums": peers.graph_messages}),
}
"""They go by the specs' names, less the order."""


def workload_of(spec):
    return WORKLOADS[spec.name.rstrip("0123456789").removesuffix("_p")]


class Case:
    """The mesh is built at once, on the host, and the device's arrays when first needed."""

    caveat = ""
    """The clock asks what the check leaves out. It compares every entry."""

    def __init__(self, spec, scale, device):
        self.device = device
        self.workload = workload_of(spec)
        shapes = {name: array.shape for name, array in spec.expr.arrays.items()}
        self.mesh, sizes = self.workload.mesh(shapes, scale * spec.sizes["E"])
        self.spec = replace(spec, sizes=sizes)
        self.scalars = {scalar.name: _SCALARS[scalar.name] for scalar in spec.expr.scalars}
        self.xp = import_module("cupy" if device.kind == "gpu" else "numpy")

    @property
    def is_on_hexahedra(self):
        return self.workload is _HEXAHEDRA

    @property
    def scatters(self):
        return bool(phases_of(self.spec.expr))

    @property
    def indices(self):
        return {name: array for name, array in self.mesh.items() if array.dtype.kind == "i"}

    @cached_property
    def arrays(self):
        """Every input but the target of `+=`, which each call must set to zero itself."""
        random, results = self.xp.random.default_rng(0), self.spec.expr.results
        arrays = {name: self.xp.asarray(array) for name, array in self.mesh.items()}
        for name, array in self.spec.expr.arrays.items():
            if name not in arrays and all(name != result.name for result in results):
                arrays[name] = random.random(self._shape(array), dtype=array.dtype.type)
                arrays[name] -= 0.5
        if "q" in arrays:  # a gas needs a positive density and pressure
            arrays["q"][0] += 1
            arrays["q"][4] += 3
        return arrays

    def empty_results(self):
        """They hold NaN, so that an entry that is neither written nor set to zero shows."""
        results = self.spec.expr.results
        return tuple(self.xp.full(self._shape(one), np.nan, one.dtype) for one in results)

    def wait(self, results=None):
        if self.device.kind == "gpu":
            self.xp.cuda.runtime.deviceSynchronize()

    def find_fault(self, results):
        """Say what is wrong with the results, if anything is."""
        for declared, found, expected in zip(
            self.spec.expr.results, results, self._expected, strict=True
        ):
            if (found.shape, found.dtype) != (expected.shape, expected.dtype):
                return f"{declared.name} is {found.dtype} of shape {found.shape}"
            error = float(abs(found - expected).max() / abs(expected).max())
            if not error < _TOLERANCES[expected.dtype.name]:
                return f"{declared.name} is off by {error:.2g} of its largest entry"
        return None

    @cached_property
    def _expected(self):
        formulation = next(iter(self.workload.formulations.values()))
        return formulation(peers.Library(self.xp), **self.arrays, **self.scalars)

    def _shape(self, array):
        return resolve_shape(array.shape, self.spec.sizes)
