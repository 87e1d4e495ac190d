"""Each space's kernel passes, and fails once it is broken."""

from dataclasses import replace

import pytest

import feinsum as fe
from feinsum.backends import LoadedRecipe, open_backend
from feinsum.canonical import canonical_form
from feinsum.device import Feature
from feinsum.recipe import Allowances
from feinsum.spaces.registry import SPACES
from feinsum.tuning.verification.harness import Harness
from mutants import mutants_of
from running import make_einsum, open_space


def program(text, **shapes):
    return fe.program(text, [fe.array(name, shape, "float32") for name, shape in shapes.items()])


def network(depth):
    lines = (f"h{k + 1}[e,i] = tanh(sum(j, D{k or ''}[i,j] * h{k}[e,j]))" for k in range(depth))
    return program("\n".join(lines), h0=("E", 8), **{f"D{k or ''}": (8, 8) for k in range(depth)})


PRODUCT = make_einsum("ij,ej->ei", "D u", "float32", i=16, j=16)
ROOT = program("y[e,i] = sqrt(sum(j, D[i,j] * u[e,j]) - 100)", D=(16, 16), u=("E", 16))

ON_A_GPU = {
    "element": PRODUCT,
    "tiled": PRODUCT,
    "warpgroup": make_einsum("ij,ej->ei", "D u", "bfloat16", i=16, j=16),
    "rearranged": make_einsum("ijc,ejc->eic", "D u", "bfloat16", c=2, i=16, j=16),
    "reduction": make_einsum("eij,ej->i", "D u", "float32", i=4, j=4),
    "transpose": make_einsum("eij->eji", "D", "float32", i=16, j=16),
    "onchip": network(2),
    "lines": network(2),
    "fused_element": ROOT,
    "fused_tiled": program("y[e,i] = tanh(50 + sum(j, D[i,j] * u[e,j]))", D=(16, 16), u=("E", 16)),
    "fused_reduction": program(
        "y[i] = log(sum((e,j), D[e,i,j] * u[e,j]))", D=("E", 4, 4), u=("E", 4)
    ),
}
ON_A_CPU = {"cpu": PRODUCT, "fused_cpu": ROOT, "incache": network(3)}
ANYWHERE = {
    "direct": PRODUCT,
    "library": make_einsum("ij,ej->ei", "D u", "float32", i=256, j=256),
    "chain": make_einsum("ki,ij,ej->ek", "C D u", "float32", i=256, j=256, k=256),
    "grouped": network(8),
}


def check_mutants(name, expr, device):
    form, backend = canonical_form(expr), open_backend(str(device))
    sizes = form.canonical_sizes({"E": 301})
    space = open_space(name, form.expr, sizes, device, Allowances())
    if name == "library" and device.kind == "gpu" and device.backend == "opencl":
        pytest.skip("OpenCL GPUs have no library")
    if name in ("warpgroup", "rearranged") and Feature.WARPGROUPS not in device.features:
        pytest.skip("it needs Hopper")
    assert space.applies()
    code = space.generate(space.assess(next(iter(space.starting_points()))).params)
    loaded, harness = LoadedRecipe.build(backend, code), Harness(backend, form.expr, sizes)
    operand = next(ours for ours, theirs in form.arrays.items() if theirs == "D")
    for fault, mutant in mutants_of(loaded, form.expr, operand).items():
        assert harness.verify(mutant).fault, fault
    assert harness.verify(loaded).fault is None


def test_no_space_is_left_out():
    assert {*ON_A_GPU, *ON_A_CPU, *ANYWHERE} == set(SPACES)


@pytest.mark.parametrize("name", ON_A_GPU)
def test_broken_gpu_kernels_are_rejected(name, gpu_like):
    check_mutants(name, ON_A_GPU[name], replace(gpu_like, kind="gpu"))


@pytest.mark.parametrize("name", ON_A_CPU)
def test_broken_cpu_kernels_are_rejected(name, cpu):
    check_mutants(name, ON_A_CPU[name], cpu)


@pytest.mark.parametrize("name", ANYWHERE)
def test_broken_portable_kernels_are_rejected(name, device):
    check_mutants(name, ANYWHERE[name], device)
