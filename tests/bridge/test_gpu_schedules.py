"""The schedules of GPUs, in users' kernels."""

import random
import re
import shutil
import subprocess

import loopy as lp
import numpy as np
import pytest
from loopy.schedule.tools import get_subkernel_arg_info
from pymbolic import evaluate

import feinsum as fe
from feinsum.backends import open_backend
from feinsum.bridge.matching import match_einsum
from feinsum.bridge.rescheduling import reschedule
from feinsum.bridge.schedules import BridgeSchedule, choose_schedule
from feinsum.canonical import canonical_form
from feinsum.codegen.hosted import HostingCudaTarget
from feinsum.resolve import Resolver
from feinsum.spaces.registry import space_named
from loopy_kernels import make_kernel, random_arguments, schedules_in, wave_unit
from running import H100, make_einsum, open_space, random_point

GRADIENT = "{[x,r,e,i,j,s,k]: 0<=e<E and 0<=x,r,s<2 and 0<=i,j,k<N}"
GATHERED = [lp.GlobalArg("u", np.float64, "E, N")]
CASES = {
    "element": (
        GRADIENT,
        """
        du[x,e,i] = sum((r,j), J[x,r,e] * D[r,i,j] * u[e,j])
        dv[x,e,i] = sum((s,k), J[x,s,e] * D[s,i,k] * v[e,k])
        """,
    ),
    "element fused": (
        GRADIENT,
        """
        flux(a, b) := 0.5 * (u[idx[a],b] + v[a,b])
        y[x,e,i] = y[x,e,i] + dt * sum((r,j), J[x,r,e] * D[r,i,j] * flux(e, j))
        """,
    ),
    "tiled": (
        "{[e,f,j]: 0<=e,f<E and 0<=j<N}",
        "y[e,f] = y[e,f] - sum(j, u[e,j] * exp(w[j,f]))",
    ),
    "reduction": ("{[e,j]: 0<=e<E and 0<=j<N}", "y[j] = y[j] + max(e, u[idx[e],j] + w[e])"),
}


def user_kernel(case, n):
    t_unit = make_kernel(*CASES[case], GATHERED)
    return lp.remove_unused_inames(lp.fix_parameters(t_unit, N=n))


def run_on_cuda(t_unit, arguments):
    """As a compiler's own launcher would: each of loopy's subkernels in turn."""
    import cupy

    t_unit = lp.linearize(lp.preprocess_program(t_unit))
    kernel, source = t_unit.default_entrypoint, lp.generate_code_v2(t_unit).device_code()
    module, sizes = cupy.RawModule(code=source), {"E": int(arguments.get("E", 0))}
    values = {n: cupy.asarray(x) if np.ndim(x) else x for n, x in arguments.items()}
    values |= {one.name: np.int32(0) for one in kernel.args if one.name.endswith("_offset")}
    for array in (*kernel.args, *kernel.temporary_variables.values()):
        if getattr(array, "address_space", None) == lp.AddressSpace.GLOBAL:
            empty = cupy.empty(evaluate(array.shape, sizes), array.dtype.numpy_dtype)
            values.setdefault(array.name, empty)
    for name, ids in lp.get_subkernel_to_insn_id_map(kernel).items():
        function, shared = module.get_function(name), 0
        if dynamic := re.search(rf"\b{name}_shared_bytes = (\d+)", source):
            function.max_dynamic_shared_size_bytes = shared = int(dynamic[1])
        grid, block = kernel.get_grid_sizes_for_insn_ids_as_exprs(ids, t_unit.callables_table)
        passed = get_subkernel_arg_info(kernel, name).passed_names
        function(grid or (1,), block or (1,), tuple(map(values.get, passed)), shared_mem=shared)
    return {one.name: values[one.name].get() for one in kernel.args if one.is_output}


@pytest.fixture
def check(run):
    def compare(t_unit, tuned, device, size):
        arguments = random_arguments(t_unit, E=size)
        if device.backend == "cuda":
            actual = run_on_cuda(tuned, arguments)
        else:
            actual = run(tuned, open_backend(str(device)).queue, **arguments)
        for name, expected in run(t_unit, **arguments).items():
            np.testing.assert_allclose(actual[name], expected, rtol=1e-12, atol=1e-12)

    return compare


@pytest.mark.parametrize("case", CASES)
def test_any_point_of_a_space_fits_into_a_users_kernel(check, gpu_like, case):
    t_unit = user_kernel(case, 6)
    expr, _ = fe.get_a_matched_einsum(t_unit)
    form = canonical_form(expr)
    space = space_named(case.split()[0])(form.expr, form.canonical_sizes({"E": 500}), gpu_like)
    schedule = BridgeSchedule(form.expr, gpu_like, space, random_point(space, random.Random(0), 8))
    host = t_unit.copy(target=HostingCudaTarget()) if gpu_like.backend == "cuda" else t_unit
    tuned = reschedule(host, match_einsum(host, expr, None, None), form, schedule)
    check(t_unit, tuned, gpu_like, 45)


@pytest.mark.gpu
@pytest.mark.parametrize("backend", ["cuda", "opencl"])
@pytest.mark.parametrize("case", CASES)
def test_the_default_schedule_on_a_gpu(check, backend, case):
    t_unit, device = user_kernel(case, 56), open_backend(backend).device
    tuned = fe.retrieve(fe.get_a_matched_einsum(t_unit)[0], device)(t_unit)
    check(t_unit, tuned, device, 1001)


@pytest.mark.gpu
@pytest.mark.parametrize("backend", ["cuda", "opencl"])
def test_a_whole_unit_on_a_gpu(check, backend):
    t_unit, device = wave_unit(1001), open_backend(backend).device
    transformed = fe.transform(t_unit, device)
    assert "plain" in dict(schedules_in(transformed))
    check(t_unit, transformed, device, 1001)


@pytest.mark.parametrize("case", ["element fused", "tiled"])
def test_a_cuda_device_gives_cuda(tmp_path, case):
    t_unit = user_kernel(case, 56)
    tuned = fe.retrieve(fe.get_a_matched_einsum(t_unit)[0], H100)(t_unit)
    assert schedules_in(tuned)[0][0] == case.split()[0]
    source = lp.generate_code_v2(tuned).device_code()
    assert "mma.sync" in source
    assert ("extern __shared__" in source) == ("_shared_bytes = " in source)
    if shutil.which("nvcc"):
        (path := tmp_path / "kernel.cu").write_text(source)
        command = ["nvcc", "-arch=sm_90", "-cubin", "-o", tmp_path / "kernel.cubin", path]
        built = subprocess.run(command, capture_output=True, text=True)
        assert built.returncode == 0, built.stderr


@pytest.mark.parametrize(("case", "device"), [("reduction", H100), ("element fused", "cpu")])
def test_every_launch_gets_a_function_where_loopy_writes_no_host_code(case, device):
    t_unit = user_kernel(case, 56).copy(target=lp.OpenCLTarget())
    tuned = fe.retrieve(fe.get_a_matched_einsum(t_unit)[0], device)(t_unit)
    assert len(lp.generate_code_v2(tuned).device_programs) == 2


def test_a_users_kernel_gets_no_warps_that_only_load():
    expr = make_einsum("ik,kj->ij", "A B", i=1024, j=1024, k=1024)
    assert "apart" in open_space("tiled", expr, {}, H100).parameters()["loads"]
    assert choose_schedule(expr, {}, Resolver(H100)).params["loads"] != "apart"
