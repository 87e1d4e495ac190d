import uuid

import numpy as np
import pytest

from feinsum.backends import open_backend, pocl, pocl_sources
from feinsum.errors import BuildError

KERNEL = """\
#define gid(N) ((int) get_group_id(N))
__kernel void __attribute__ ((reqd_work_group_size({threads}, 1, 1))) \
feinsum_kernel(long const n0, __global float *__restrict__ output)
{{
  __local unsigned char shared_pool[64] __attribute__ ((aligned (16)));
  __local float *const held = (__local float *) (shared_pool + 16);
  {more}
  held[get_local_id(0)] = n0 + gid(0);
  output[gid(0)] = sqrt(held[get_local_id(0)]);
}}
"""


@pytest.fixture
def backend(cpu):
    backend = open_backend(cpu)
    if not pocl.is_wheel(backend.queue.device):
        pytest.skip("the CPU's driver is not PoCL's wheel")
    return backend


@pytest.mark.parametrize(
    ("threads", "more", "is_outlined"),
    [
        (1, "", True),
        (1, "if (get_num_groups(0) != 3) return;", True),
        (1, "barrier(CLK_LOCAL_MEM_FENCE);", False),
        (1, "__local float other[4];", False),
        (2, "", False),
    ],
)
def test_an_abridged_source_builds_and_means_the_same(backend, threads, more, is_outlined):
    import pyopencl as cl

    text, options = pocl_sources.abridged(KERNEL.format(threads=threads, more=more))
    assert ("noinline" in text) == is_outlined
    assert "sqrt(" in text.partition("#define gid")[0]
    assert "cbrt" not in text
    program = cl.Program(backend.context, text).build(options, cache_dir=False)
    output, host = backend.allocate(12), np.empty(3, np.float32)
    program.feinsum_kernel(backend.queue, (3 * threads,), (threads,), np.int64(7), output)
    backend.read(output, host)
    np.testing.assert_allclose(host, np.sqrt([7, 8, 9]), rtol=1e-6)


def test_a_function_that_the_source_does_not_spell_is_found_all_the_same(backend):
    source = "#define JOIN(a, b) a##b\n" + KERNEL.format(threads=1, more="JOIN(cb, rt)(1.0f);")
    assert backend.compile(source) == source.encode()


def test_an_error_is_reported_in_the_sources_own_line(backend):
    with pytest.raises(BuildError, match=r"\.cl:6:.*unheard_of"):
        backend.compile(KERNEL.format(threads=1, more="unheard_of = 1;"))


def test_the_compilers_warnings_are_not_printed(backend, capfd):
    unseen = uuid.uuid4().hex  # a cached build prints nothing
    backend.compile(KERNEL.format(threads=1, more=f"int unused_{unseen} = 1 / 0;"))
    assert capfd.readouterr().err == ""
