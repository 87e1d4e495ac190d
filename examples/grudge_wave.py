"""An array context with which grudge's operators run unchanged on feinsum's schedules.

It needs pytato, arraycontext, meshmode and grudge from their Git repositories.
"""

import numpy as np
import pyopencl as cl
import pytato as pt
from arraycontext import NumpyArrayContext, flatten
from grudge.array_context import PytatoPyOpenCLArrayContext
from grudge.discretization import make_discretization_collection
from grudge.models.wave import WeakWaveOperator
from meshmode.mesh.generation import generate_warped_rect_mesh
from pyopencl.tools import ImmediateAllocator, MemoryPool
from pytools import obj_array

import feinsum as fe


class FeinsumArrayContext(PytatoPyOpenCLArrayContext):
    def transform_dag(self, dag):
        # Each use of an operator or a connection would otherwise be an argument of its own.
        return super().transform_dag(pt.transform.deduplicate_data_wrappers(dag))

    def transform_loopy_program(self, t_unit):
        return fe.transform(t_unit, self.queue)


def wave_derivative(actx):
    mesh = generate_warped_rect_mesh(dim=3, order=3, nelements_side=5)
    dcoll = make_discretization_collection(actx, mesh, order=3)
    x, y, z = actx.thaw(dcoll.nodes())
    state = actx.freeze_thaw(obj_array.flat([actx.np.sin(x * y), x * z, y, z * z]))
    operator = actx.compile(WeakWaveOperator(dcoll, 1.0, flux_type="upwind").operator)
    return actx.to_numpy(flatten(operator(0.0, state), actx))


if __name__ == "__main__":
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    ours = wave_derivative(FeinsumArrayContext(queue, MemoryPool(ImmediateAllocator(queue))))
    error = np.abs(ours - wave_derivative(NumpyArrayContext())).max()
    print(f"largest difference from NumPy: {error:.1e}")
    assert error < 1e-9
