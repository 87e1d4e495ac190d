import shutil
import subprocess
from dataclasses import replace

import pytest

from feinsum.device import Feature
from feinsum.spaces.registry import space_named
from running import H100, make_einsum

T4 = replace(
    H100,
    name="Tesla T4",
    architecture="sm_75",
    limits=replace(
        H100.limits,
        units=40,
        threads_per_unit=1024,
        shared_bytes_per_block=2**16,
        shared_bytes_per_unit=2**16,
    ),
    features=frozenset({Feature.FLOAT64}),
)


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
@pytest.mark.parametrize(("name", "length"), [("element", 10), ("tiled", 512)])
def test_staged_tiles_build_for_a_gpu_without_asynchronous_copies(tmp_path, name, length):
    expr = make_einsum("ij,ej->ei", "M u", i=length, j=length)
    space = space_named(name)(expr, {"E": 100_000}, T4)
    (source,) = space.generate(space.starting_points()[0]).sources.values()
    assert "wait_for_loads" in source
    (tmp_path / "kernel.cu").write_text(source)
    subprocess.run(["nvcc", "-arch=sm_75", "-cubin", "kernel.cu"], cwd=tmp_path, check=True)
