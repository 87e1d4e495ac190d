from dataclasses import replace

import numpy as np
import pytest

from feinsum.backends import LoadedRecipe, open_backend
from feinsum.kernels import probes


@pytest.mark.parametrize("vector_bytes", [16, 64])
@pytest.mark.parametrize("dtype", [np.dtype("float32"), np.dtype("float64")], ids=str)
def test_a_cpus_probe_does_the_arithmetic_that_it_claims(cpu, dtype, vector_bytes):
    device = replace(cpu, limits=replace(cpu.limits, vector_bytes=vector_bytes))
    code, flops_per_round = probes.arithmetic(device, dtype)
    [source], [launch] = code.sources.values(), code.recipe.launches
    assert f"multiply_add_{dtype}x{vector_bytes // dtype.itemsize}(&" in source
    backend, start, rounds = open_backend(cpu), 2.0**60, 3  # each round then doubles each sum
    values, totals = np.full(256, start, dtype), np.empty(launch.grid.blocks({}), dtype)
    buffers = [backend.allocate(array.nbytes) for array in (values, totals)]
    backend.write(buffers[0], values)
    LoadedRecipe.build(backend, code).run(buffers[:1], buffers[1:], {"n": rounds})
    backend.read(buffers[1], totals)
    assert totals.sum() == start * 2**rounds * flops_per_round / 2
