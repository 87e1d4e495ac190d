import os
import subprocess
import sys

import pytest

from feinsum.backends import open_backend, pocl_cache

RUN = """
import resource, sys
import numpy as np, feinsum as fe
kernel = fe.compile(fe.einsum("i,i->i", fe.array("x", 4), fe.array("y", 4)), "cpu", library=False)
if sys.argv[1:]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
print(kernel(x=np.arange(4.0), y=np.arange(4.0))[0].tolist())
"""


@pytest.fixture
def run(cpu, tmp_path):
    if "pocl" not in cpu.compiler.lower():
        pytest.skip("the CPU's driver is not PoCL")

    def in_new_process(*arguments):
        environment = os.environ | {"POCL_CACHE_DIR": str(tmp_path / "pocl")}
        command = [sys.executable, "-c", RUN, *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return in_new_process


def test_a_damaged_cache_is_mended_and_a_full_one_is_named(run, tmp_path):
    right = "[0.0, 1.0, 4.0, 9.0]\n"
    assert run().stdout == right
    [library] = (tmp_path / "pocl").rglob("*.so")
    size = library.stat().st_size
    for kept in (0, size // 2):
        os.truncate(library, kept)
        assert run().stdout == right
        assert library.stat().st_size == size
    os.truncate(next((tmp_path / "pocl").rglob("program.bc")), 500)
    assert run().stdout == right
    for room in ("0", "100000"):
        assert f"DeviceError: kernels cannot be built in {tmp_path / 'pocl'}" in run(room).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_only_the_programs_own_entry_is_searched(run, cpu):
    import pyopencl as cl

    program = cl.Program(open_backend(cpu).context, "kernel void f() {}").build(cache_dir=False)
    assert (pocl_cache._folder() / pocl_cache._entry_of(program) / "program.bc").exists()
