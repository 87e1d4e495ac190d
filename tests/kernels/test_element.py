import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from feinsum.device import Feature
from feinsum.errors import IllegalScheduleError
from feinsum.spaces.element import ElementSpace
from feinsum.testing import check_space
from running import (
    H100,
    assert_matches_numpy,
    check_code,
    make_einsum,
    points_on,
    random_inputs,
    run_code,
)

TUNED_AT = {"E": 10_000}
GRADIENT = make_einsum("xre,rij,ej->xei", "J D u, J D v", x=3, r=3, i=7, j=7)
CASES = {
    "gradient": GRADIENT,
    "divergence": make_einsum("xre,rij,xej->ei", "J D u, J D v, J D w", x=2, r=2, i=6, j=6),
    "lift": make_einsum("ifj,fe,fej->ei", "L J w", i=10, f=4, j=3),
    "sum factorisation": make_einsum(
        "ai,bj,ck,eijk->eabc", "B B B u", a=4, b=4, c=4, i=3, j=3, k=3
    ),
    "weighted": make_einsum("eabc,ai,eibc->eabc", "G D u, G D v", a=5, b=3, c=2, i=5),
    "congruence": make_einsum("eji,ejk,ekl->eil", "R S R", i=5, j=5, k=5, l=5),
    "complex": make_einsum("eij,ejk->eik", "U V", "complex128", i=3, j=3, k=3),
    "float32": make_einsum("eui,euj,ijk->euk", "x y C", "float32", u=4, i=3, j=3, k=5),
    "long axis last, two operators": make_einsum("ij,jk,ke->ie", "M K u, N K u", i=9, j=3, k=11),
    "diagonal and scalar": make_einsum(
        "eii,,ej->je", "A s v", {"A": "float16", "s": "int8"}, i=3, j=5
    ),
    "one array, shared and per element": make_einsum("ij,jk->ik", "A A", i=33, j=33, k=33),
    "bfloat16": make_einsum("eij,jk,ek->ei", "A D x, B D x", "bfloat16", i=3, j=5, k=3),
    "bool": make_einsum("eij,ej->ei", "A x, B x", "bool", i=3, j=4),
    "int16": make_einsum("ei,ej->e", "a b", "int16", i=3, j=4),
}
ON_TENSOR_CORES = {
    "order": "1*2,0*3",
    "tile": 16,
    "warps": 3,
    "prefetch": 2,
    "output": "shared",
    "operand1": "registers",
    "stage0": "mma",
}


@pytest.mark.parametrize("case", CASES)
def test_random_schedules_match_numpy(device, case):
    assert check_space(
        ElementSpace, CASES[case], device, points=points_on(device), seed=list(CASES).index(case)
    )


@pytest.mark.parametrize("case", ["gradient", "sum factorisation", "complex"])
def test_the_default_matches_numpy(gpu_like, case):
    space = ElementSpace(CASES[case], TUNED_AT, gpu_like)
    check_code(gpu_like, space.generate(space.starting_points()[0]), CASES[case], {"E": 4099})


@pytest.mark.parametrize(
    ("subscripts", "point"),
    [
        ("xre,rij,ej->xei", {"output": "shared", "operand1": "registers", "stage0": "mma"}),
        pytest.param("xre,rij,ej->xei", {"operand1": "global"}, marks=pytest.mark.slow),
        ("eir,rij,je->ie", {"output": "shared"}),
    ],
)
def test_blocks_share_out_a_large_operator(gpu_like, monkeypatch, subscripts, point):
    monkeypatch.setattr("feinsum.spaces.element._LARGE_OPERATOR_BYTES", 100)
    expr = make_einsum(subscripts, "J D u, J D v", x=2, r=3, i=14, j=5)
    space = ElementSpace(expr, TUNED_AT, gpu_like)
    if "stage0" in point and "mma" not in space.parameters()["stage0"]:
        pytest.skip("the device has no tensor cores")
    point = {"order": "1*2,0*3", "slices": 4, "tile": 8, "warps": 2, "prefetch": 1, **point}
    code = space.generate({k: v for k, v in point.items() if v in space.parameters()[k]})
    assert code.recipe.launches[0].grid.copies == 8
    check_code(gpu_like, code, expr, {"E": 45})


@pytest.mark.parametrize("place", ["shared", pytest.param("registers", marks=pytest.mark.slow)])
def test_complex_operators_go_on_tensor_cores(gpu_like, place):
    expr = make_einsum("xre,rij,ej->xei", "J D u", "complex64", x=2, r=2, i=7, j=7)
    space = ElementSpace(expr, TUNED_AT, gpu_like)
    if "mma" not in space.parameters()["stage0"]:
        pytest.skip("no tensor cores")
    check_code(gpu_like, space.generate({**ON_TENSOR_CORES, "operand1": place}), expr, {"E": 50})


def fused_code(expr, device, point):
    space = ElementSpace(expr, TUNED_AT, device)
    if "mma" not in space.parameters()["stage0"] + space.parameters()["stage1"]:
        pytest.skip("no tensor cores")
    point = {"order": "1*2,0*3", "tile": 12, "warps": 2, "stage0_result": "registers", **point}
    assert space.assess(point).params["stage0_result"] == "registers"
    return space.generate(point)


@pytest.mark.parametrize(
    ("expr", "point"),
    [
        (GRADIENT, {"stage0": "mma", "operand1": "registers", "stage0_rows": 2, "rows": 2}),
        (GRADIENT, {"stage0": "mma_swapped", "operand0": "global", "output": "shared"}),
        (CASES["weighted"], {"stage0": "mma", "rows": 2, "prefetch": 1, "align": 128}),
        (make_einsum("ef,fij,fej->ei", "J L u", "float32", f=3, i=9, j=5), {"stage0": "mma"}),
        (make_einsum("e,ij,ej->ei", "J M u", "complex64", i=9, j=5), {"stage0": "mma_swapped"}),
        (CASES["divergence"], {"order": "0*2,1*3", "stage1": "mma", "operand1": "registers"}),
        (CASES["lift"], {"stage1": "mma_swapped", "operand1": "global"}),
    ],
)
def test_short_stages_share_the_registers_of_tensor_cores(gpu_like, expr, point):
    check_code(gpu_like, fused_code(expr, gpu_like, point), expr, {"E": 29})


@pytest.mark.parametrize(
    ("subscripts", "point"),
    [
        ("xre,rij,ej->xei", {"stage0": "mma"}),
        ("xre,rij,xej->ei", {"order": "0*2,1*3", "stage1": "mma_swapped"}),
    ],
)
def test_a_long_ragged_sum_of_a_sliced_operator_keeps_a_nan_to_its_element(
    gpu_like, monkeypatch, subscripts, point
):
    monkeypatch.setattr("feinsum.spaces.element._LARGE_OPERATOR_BYTES", 100)
    expr = make_einsum(subscripts, "J D u", x=2, r=3, i=20, j=70)
    direct = {"operand0": "global", "operand2": "global", "slices": 2}
    code, inputs = fused_code(expr, gpu_like, point | direct), random_inputs(expr, {"E": 29})
    inputs["u"][..., 7, 0] = np.nan
    outputs = run_code(gpu_like, code, expr, {"E": 29}, inputs)
    assert_matches_numpy(outputs, expr, inputs)
    assert np.isnan(outputs[0]).sum() == outputs[0].size // 29


def test_stores_of_parts_of_sectors_count_against_a_schedule():
    def loss_to_direct_stores(nodes):
        expr = make_einsum("xre,rij,ej->xei", "J D u", x=3, r=3, i=nodes, j=32)
        space = ElementSpace(expr, {"E": 500_000}, H100)
        point = ON_TENSOR_CORES | {"stage0_result": "registers", "tile": 64, "warps": 8}
        direct, staged = (space.assess(point | {"output": one}) for one in ("global", "shared"))
        return direct.seconds / staged.seconds

    assert loss_to_direct_stores(31) > 1.05 > loss_to_direct_stores(32)


@pytest.mark.parametrize("spacing", [1, 2, 4])
@pytest.mark.parametrize("arithmetic", ["mma", "mma_swapped"])
def test_padding_on_tensor_cores_makes_no_nan(gpu_like, arithmetic, spacing):
    space = ElementSpace(GRADIENT, TUNED_AT, gpu_like)
    if "mma" not in space.parameters()["stage0"]:
        pytest.skip("no tensor cores")
    code = space.generate({**ON_TENSOR_CORES, "stage0": arithmetic, "stage0_spacing": spacing})
    inputs = random_inputs(GRADIENT, {"E": 50})
    inputs["u"][7, 0], inputs["v"][8, 0] = np.nan, np.nan
    outputs = run_code(gpu_like, code, GRADIENT, {"E": 50}, inputs)
    assert_matches_numpy(outputs, GRADIENT, inputs)
    assert np.isnan(outputs[0]).sum() == 3 * 7


def test_more_rows_than_one_launch_can_take(gpu_like):
    expr = make_einsum("ij,ej->ei", ",".join(f"M u{row}" for row in range(70)), i=3, j=3)
    code = ElementSpace(expr, TUNED_AT, gpu_like).generate({"rows": 2, "tile": 8})
    assert 1 < len(code.recipe.launches) <= 3
    check_code(gpu_like, code, expr, {"E": 21})


def test_intrinsics_are_offered_only_where_the_device_has_them():
    plain = ElementSpace(GRADIENT, TUNED_AT, replace(H100, features=frozenset())).parameters()
    assert (plain["prefetch"], plain["stage0"]) == ((0,), ("scalar",))
    assert "mma" in ElementSpace(GRADIENT, TUNED_AT, H100).parameters()["stage0"]
    consumer = replace(H100, features=H100.features - {Feature.FAST_FLOAT64})
    assert ElementSpace(CASES["float32"], TUNED_AT, consumer).parameters()["stage0"] == ("scalar",)


def test_parameters_without_effect_are_dropped():
    space = ElementSpace(GRADIENT, TUNED_AT, H100)
    assert space.assess({**ON_TENSOR_CORES, "stage0_i": 7}) == space.assess(ON_TENSOR_CORES)


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"tile": 1024, "prefetch": 4}, "shared memory"), ({"warps": 1}, "too few threads")],
)
def test_constraints_give_their_reason(change, reason):
    with pytest.raises(IllegalScheduleError, match=reason):
        ElementSpace(GRADIENT, TUNED_AT, H100).assess({**ON_TENSOR_CORES, **change})


@pytest.mark.parametrize(
    "expr",
    [
        make_einsum("ei,ej->ij", "u v", i=4, j=4),
        make_einsum("ef,f->e", "A x"),
        make_einsum("ij,jk->ik", "A B", i=3000, j=3000, k=3000),
    ],
)
def test_it_needs_small_independent_elements(expr):
    assert not ElementSpace(expr, {"E": 1000, "F": 1000}, H100).applies()


def test_a_large_operator_defaults_to_tensor_cores_and_no_scratch():
    space = ElementSpace(make_einsum("ij,ej->ei", "M u", i=60, j=60), {"E": 500_000}, H100)
    default = space.starting_points()[0]
    assert default["stage0"].startswith("mma")
    assert space.generate(default).recipe.scratch == ()


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
@pytest.mark.parametrize("architecture", ["sm_80", "sm_90"])
def test_cuda_compiles(tmp_path, architecture):
    sources = [ElementSpace(GRADIENT, TUNED_AT, H100).generate(ON_TENSOR_CORES).sources]
    for case in ("complex", "diagonal and scalar"):
        sources.append(ElementSpace(CASES[case], TUNED_AT, H100).generate({"tile": 8}).sources)
    for number, (source,) in enumerate(one.values() for one in sources):
        path = tmp_path / f"{number}.cu"
        path.write_text(source)
        subprocess.run(["nvcc", f"-arch={architecture}", "-cubin", path], cwd=tmp_path, check=True)
        assert path.with_suffix(".cubin").stat().st_size > 0
