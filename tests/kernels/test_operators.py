"""Gathers and scatter-adds run in every family, with no element vector in memory."""

import random
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.device import Feature
from operators import OPERATORS, Operator, added, check_operator
from running import H100, open_space, random_point

SIZES = {"E": 37, "N": 101}


def at_a_random_point(space_name, device, seed=0):
    def generate(expr, sizes):
        space = open_space(space_name, expr, sizes, device)
        assert space.applies()
        return space.generate(random_point(space, random.Random(seed), largest=16))

    return generate


@pytest.mark.parametrize(
    ("fusion", "name"),
    [("chains", name) for name in ("stiffness", "system", "channels", "smoothing")]
    + [("none", name) for name in OPERATORS if name not in ("components", "edges")],
)
def test_any_program_runs_part_by_part(device, fusion, name):
    """The other operators are single chains, which the tests below run in each family."""

    def generate(expr, sizes):
        return open_space("grouped", expr, sizes, device).generate({"fusion": fusion})

    check_operator(device, OPERATORS[name], generate, SIZES)


@pytest.mark.parametrize("name", ["poisson", "components", "faces", "system", "edges"])
@pytest.mark.parametrize("space", ["onchip", "lines"])
def test_a_chain_is_one_gpu_kernel(gpu_like, space, name):
    code = check_operator(gpu_like, OPERATORS[name], at_a_random_point(space, gpu_like), SIZES)
    assert (len(code.recipe.steps), code.recipe.scratch) == (1, ())


def near_the_default(space_name, device, **params):
    def generate(expr, sizes):
        space = open_space(space_name, expr, sizes, device)
        point = space.assess({**space.starting_points()[0], **params}).params
        assert params.items() <= point.items()
        return space.generate(point)

    return generate


@pytest.mark.parametrize("overlap", [1, 2])
def test_components_stay_in_registers_and_independent_passes_overlap(gpu_like, overlap):
    params = {"components": "registers", "overlap": overlap, "tile": 8, "warps": 3}
    if Feature.ASYNC_COPY in gpu_like.features:
        params["prefetch"] = 2 * (overlap - 1)
    generate = near_the_default("onchip", gpu_like, **params)
    check_operator(gpu_like, OPERATORS["system"], generate, SIZES)


def test_exchanges_overwrite_each_other_behind_a_second_barrier(gpu_like):
    generate = near_the_default("lines", gpu_like, barriers=2, run=2, warps=2, rank=2)
    check_operator(gpu_like, OPERATORS["poisson"], generate, SIZES)


@pytest.mark.parametrize("dtype", ["float32", "complex128", "int64"])
def test_a_run_of_elements_adds_once_to_each_entry_that_they_share(gpu_like, dtype):
    operator = replace(OPERATORS["edges"], dtype=dtype)
    generate = near_the_default("lines", gpu_like, run=4, warps=1)
    check_operator(gpu_like, operator, generate, {"E": 301, "N": 3})


@pytest.mark.usefixtures("checked_by_loopy")
def test_a_thread_gathers_and_adds_four_floats_at_once(gpu_like):
    generate = near_the_default("lines", gpu_like, run=3, warps=1, rank=1)
    code = check_operator(gpu_like, OPERATORS["channels"], generate, {"E": 301, "N": 3})
    (source,) = code.sources.values()
    assert "gather_quad(&" in source
    assert "add_quad(&" in source


@pytest.mark.parametrize("space", ["fused_element", "fused_tiled"])
def test_a_plain_schedule_carries_a_gather_and_a_scatter(gpu_like, space):
    check_operator(gpu_like, OPERATORS["edges"], at_a_random_point(space, gpu_like), SIZES)


def with_cores(cpu, cores):
    return replace(cpu, limits=replace(cpu.limits, units=cores))


def check_at_every_size(cpu, operator, generate):
    """Tiles without a negative index take another way through a chain."""
    code = check_operator(cpu, operator, generate, SIZES)
    for elements, absent in [(0, 0), (1, 0), (5, 0.1), (37, 0), (48, 0.005)]:
        sizes = SIZES | {"E": elements}
        check_operator(cpu, replace(operator, absent=absent), lambda *_: code, sizes)
    assert (len(code.recipe.steps), code.recipe.scratch) == (1, ())
    return code


@pytest.mark.parametrize(("name", "seed"), [("components", 1), ("faces", 0), ("edges", 3)])
def test_a_chain_is_one_cpu_kernel(cpu, name, seed):
    cpu = with_cores(cpu, 1 + seed % 2)
    check_at_every_size(cpu, OPERATORS[name], at_a_random_point("incache", cpu, seed))


@pytest.mark.parametrize(("dtype", "beyond"), [("int8", 100), ("uint64", 2**40)])
def test_a_cpu_chain_finds_the_one_index_that_has_no_entry(cpu, dtype, beyond):
    arrays = [fe.array("m", (4, 4)), fe.array("at", ("E", 4), dtype)]
    arrays += [fe.array(name, ("N",)) for name in "xy"]
    program = fe.program("y[at[e,i]] += sum(j, m[i,j] * x[at[e,j]])", arrays)
    kernel, at = fe.compile(program, cpu), (np.arange(4000).reshape(-1, 4) % 97).astype(dtype)
    m, x, y = np.eye(4), np.ones(100), np.zeros(100)
    assert "incache" in str(fe.explain(program, cpu))
    at[501, 2] = -1 if dtype == "int8" else 99
    np.testing.assert_array_equal(kernel(m=m, at=at, x=x, y=y)[0], added(y, at, 1.0))
    at[501, 2] = beyond
    with pytest.raises(fe.FeinsumError, match="at"):
        kernel(m=m, at=at, x=x, y=y)


@pytest.mark.parametrize("seed", range(2))
def test_a_cpu_schedule_adds_each_entry_once(cpu, seed):
    cpu = with_cores(cpu, 1 + seed % 2)
    check_at_every_size(cpu, OPERATORS["edges"], at_a_random_point("fused_cpu", cpu, seed))


@pytest.mark.usefixtures("checked_by_loopy")
@pytest.mark.parametrize(("shape", "cores"), [(("E",), 1), (("E", 7), 2)], ids=str)
def test_so_does_pointwise_work_and_a_lone_core_needs_no_atomics(cpu, shape, cores):
    at = ",".join("ei"[: len(shape)])
    operator = Operator(
        f"y[nodes[{at}]] += exp(w[{at}])",
        {"y": ("N",), "w": shape, "nodes": shape},
        {"nodes": "N"},
        lambda y, w, nodes: (added(y, nodes, np.exp(w)),),
    )
    cpu = with_cores(cpu, cores)
    (source,) = check_at_every_size(
        cpu, operator, at_a_random_point("grouped", cpu)
    ).sources.values()
    assert ("atomic" in source) == (cores > 1)


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
def test_operators_lie_in_constant_memory_and_nothing_spills(tmp_path):
    form = canonical_form(OPERATORS["poisson"].program)
    space = open_space("lines", form.expr, form.canonical_sizes({"E": 10**5, "N": 10**6}), H100)
    code = space.generate(space.starting_points()[0])
    assert sorted(one.nbytes for one in code.recipe.launches[0].constants) == [96, 128]
    (tmp_path / "kernel.cu").write_text(*code.sources.values())
    command = ["nvcc", "-arch=sm_90", "-cubin", "-Xptxas=-v", "kernel.cu"]
    report = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert " 0 bytes stack frame" in report.stderr


def test_a_sum_over_the_elements_starts_in_their_kernel(gpu_like):
    def generate(expr, sizes):
        return open_space("grouped", expr, sizes, gpu_like).generate({"fusion": "chains"})

    recipe = check_operator(gpu_like, OPERATORS["stiffness"], generate, SIZES).recipe
    assert len(recipe.groupings) == 2
    assert recipe.scratch_bytes({"N0": 10**6, "N1": 10**6}) < 9 * 10**6
