import json
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from feinsum.device import Feature, build_target
from feinsum.errors import IllegalScheduleError
from feinsum.expr.dtypes import parse_dtype
from feinsum.recipe import Allowances, Recipe
from feinsum.spaces.warpgroup import WarpgroupSpace, WarpgroupStep
from feinsum.testing import check_space
from running import (
    H100,
    check_code,
    default_point,
    make_einsum,
    open_space,
    random_inputs,
    run_code,
)

HALVES = ["float16", "bfloat16"]


def bf16(subscripts, rows, **extents):
    return make_einsum(subscripts, rows, "bfloat16", **extents)


def f16(subscripts, rows, **extents):
    return make_einsum(subscripts, rows, "float16", **extents)


def point(warpgroups=1, pair=None, **tile):
    others = {name: tile.pop(name) for name in [*tile] if len(name) > 1}
    operands = {"first": f"operand{pair[0]}", "second": f"operand{pair[1]}"} if pair else {}
    usual = {"warpgroups": warpgroups, "stages": 2, "stores": 1}
    return usual | operands | others | {f"tile_{index}": n for index, n in tile.items()}


SIZES = {"E": 150, "F": 3}
CASES = {
    "ragged matrices": (bf16("ek,kj->ej", "A B", j=40, k=72), point(2, e=128, j=32, k=32)),
    "rows, stored across": (
        f16("ki,jk->ji", "A B, C B", i=72, j=20, k=64),
        point(i=64, j=24, k=64, stores=2),
    ),
    "the second warpgroup overshoots": (
        bf16("bik,bjk->bij", "A B", b=2, i=192, j=8, k=16),
        point(2, i=128, j=8, k=16),
    ),
    "merged axes": (
        bf16("sia,sjb->ijab", "A B", s=16, i=3, j=3, a=32, b=16),
        point(s=16, i=2, a=32, j=2, b=16),
    ),
    "runs of a thread's own": (
        f16("dga,gfb->abdf", "A B", a=8, b=16, d=10, f=8, g=24),
        point(a=8, d=8, f=8, b=8, g=32),
    ),
    "split sum": (
        f16("adec,ebd->abc", "A B", a=2, b=8, c=32, d=16, e=5),
        point(a=2, c=32, b=8, d=16, e=1, fill=2),
    ),
    "odd extents": (bf16("ik,ke->ie", "A B", i=70, k=21), point(i=64, k=16, e=32)),
    "long odd lines": (
        f16("fqk,fkd->fqd", "P V", q=70, k=37, d=83),
        point(2, q=128, k=32, d=80),
    ),
    "long odd lines, stored across": (
        bf16("qd,kd->kq", "Q K", q=131, k=11, d=9),
        point(2, q=128, k=16, d=16),
    ),
    "unlike last sums": (
        bf16("ikl,jlk->ij", "A B", i=20, j=9, k=8, l=12),
        point(i=64, j=16, k=2, l=8, stores=0),
    ),
    "masked product": (
        bf16("bqd,bkd,qk,b->bqk", "Q K M s", b=2, q=64, k=24, d=32),
        point(q=64, k=24, d=16),
    ),
    "masked chain": (
        f16("clhn,cshn,hcls,cshp->clhp", "Q K L V", c=2, l=70, s=40, h=2, n=16, p=24),
        point(2, l=128, n=16, s=32, p=24),
    ),
    "sweeping chain": (
        bf16("ed,dr,r,rg->eg", "X A w B", d=40, r=12, g=40),
        point(pair=(0, 1), e=64, d=32, r=16, g=16, sweep=1),
    ),
    "gated sweep": (
        bf16("ed,dr,rg,eg->eg", "X A B G", d=24, r=12, g=40),
        point(pair=(0, 1), e=64, d=32, r=16, g=16, sweep=1),
    ),
    "gated chain": (
        f16("ed,dr,rg,ge,g->eg", "X A B G s", d=16, r=40, g=20),
        point(2, pair=(0, 1), e=128, d=16, r=16, g=16),
    ),
    "resident operators": (
        bf16("fij,ai,cj->fac", "X A B", i=16, j=24, a=20, c=16),
        point(pair=(1, 0), a=64, i=16, j=32, c=16),
    ),
    "bilinear fold": (
        bf16("ei,oij,ej->eo", "X W Y", i=7, j=24, o=20),
        point(2, pair=(2, 1), e=128, j=32, i=2, o=16),
    ),
    "row-wise dot": (
        f16("ei,ij,ej->e", "X W Y", i=16, j=40),
        point(pair=(0, 1), e=128, i=16, j=16),
    ),
    "split fold": (
        bf16("ijk,jr,kr->ir", "X B C", i=20, j=37, k=24, r=8),
        point(pair=(0, 2), i=64, k=16, r=8, fill=2),
    ),
    "split weighted sum": (
        f16("ei,e,ej->ij", "X w Y", i=24, j=16),
        point(first="weights", second="operand2", i=64, e=16, j=16, fill=4),
    ),
    "matrices and vectors": (
        bf16("fhd,fkhd->fhk", "Q K", h=2, k=72, d=24),
        point(pair=(1, 0), k=64, d=32, **{"1": 8}),
    ),
    "split vector": (
        f16("e,ed->d", "p V", d=20),
        point(pair=(1, 0), d=64, e=16, fill=4, **{"1": 8}),
    ),
    "masked vectors": (
        bf16("fd,fkd,k->fk", "q K m", k=40, d=24),
        point(pair=(0, 1), d=32, k=24, **{"1": 64}),
    ),
    "Khatri-Rao product": (
        bf16("ir,jr,kr->ijk", "A B C", i=3, j=40, k=24, r=8),
        point(first="weights", second="operand2", i=2, j=32, r=16, k=16, sweep=1),
    ),
}


def generate(expr, params, device):
    return WarpgroupSpace(expr, SIZES, device).generate(params)


@pytest.mark.parametrize("case", CASES)
def test_schedules_match_numpy(hopper, case):
    expr, params = CASES[case]
    code = generate(expr, params, hopper)
    check_code(hopper, code, expr, SIZES)
    assert len(code.recipe.scratch) == case.startswith("split")


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_random_schedules_pass_the_verifier(device, hopper, case):
    assert check_space(WarpgroupSpace, CASES[case][0], device, points=2)


def test_a_sum_may_be_empty_or_longer_than_a_run(hopper):
    expr = bf16("ei,ej->ij", "A B", i=8, j=8)
    code = generate(expr, point(i=64, j=8, e=256), hopper)
    for length in (0, 8500):
        check_code(hopper, code, expr, {"E": length})


def test_a_last_axis_may_take_any_length_after_an_aligned_one(hopper):
    expr = f16("ik,ke->ie", "A B", i=20, k=16)
    code = WarpgroupSpace(expr, {"E": 64}, hopper).generate(point(i=64, k=16, e=32))
    check_code(hopper, code, expr, {"E": 37})


def run_chain(device, dtype, x, a, b):
    expr = make_einsum("sd,dr,rf->sf", "X A B", dtype, s=len(x), d=16, r=24, f=8)
    code = generate(expr, point(pair=(0, 1), s=64, d=16, r=16, f=8), device)
    inputs = {
        name: np.asarray(one, expr.output_dtypes[0])
        for name, one in zip("XAB", (x, a, b), strict=True)
    }
    with np.errstate(all="ignore"):
        x, a, b = (one.astype(np.float64) for one in inputs.values())
        exact = np.einsum("sr,rf->sf", np.einsum("sd,dr->sr", x, a), b)
        return run_code(device, code, expr, {}, inputs)[0], exact.astype(expr.output_dtypes[0])


@pytest.mark.parametrize("dtype", HALVES)
def test_a_chain_rounds_once(hopper, dtype):
    generator = np.random.default_rng(0)
    operands = (generator.normal(size=shape) for shape in [(64, 16), (16, 24), (24, 8)])
    found, rounded = run_chain(hopper, dtype, *operands)
    assert np.mean(found != rounded) < 0.02  # a rounded intermediate would change 40%


@pytest.mark.parametrize("dtype", HALVES)
def test_a_chain_keeps_float32s_range_and_infinities(hopper, dtype):
    x = np.ones((5, 16)) * [[2.0**14], [1], [2.0**-20], [np.inf], [0]]
    for middle, last in [(2.0**14, 2.0**-24), (2.0**-20, 2.0**14), (1, -np.inf)]:
        found, rounded = run_chain(
            hopper, dtype, x, np.full((16, 24), middle), np.full((24, 8), last)
        )
        np.testing.assert_array_equal(found.astype(np.float32), rounded.astype(np.float32))


@pytest.mark.parametrize("has_warpgroups", [True, False])
def test_the_steps_of_a_chain_convert_no_array(hopper, has_warpgroups):
    features = hopper.features - (set() if has_warpgroups else {Feature.WARPGROUPS})
    device, expr = (
        replace(hopper, features=features),
        f16("sd,dr,rf->fs", "X A B", s=70, d=48, r=24, f=56),
    )
    space = open_space("chain", expr, {}, device, Allowances(scratch_bytes=70 * 24 * 4))
    code = space.generate(space.starting_points()[0])
    assert len(code.recipe.steps) == 2
    check_code(device, code, expr, {})


@pytest.mark.parametrize(
    ("expr", "order"),
    [
        (bf16("ei,ir,rs,so->eo", "X A B C", i=128, r=32, s=32, o=128), "1*2*3,0*4"),
        (bf16("eij,iar,rjc->eac", "X A B", i=8, j=24, a=8, c=24, r=4), "1*2,0*3"),
    ],
    ids=["two products in one step", "more FLOPs and less traffic"],
)
def test_a_chain_takes_the_order_that_suits_the_tensor_cores(hopper, expr, order):
    device = replace(hopper, kind="gpu", limits=replace(hopper.limits, units=H100.limits.units))
    space = open_space("chain", expr, {"E": 400000}, device, Allowances(library=False))
    default = space.starting_points()[0]
    assert default["order"] == order
    check_code(device, space.generate(default), expr, {"E": 3})


@pytest.mark.parametrize("result", ["bfloat16", "float32"])
def test_a_split_step_gives_the_dtype_that_is_stored(hopper, result):
    expr = make_einsum("ie,ej->ij", "A B", {"A": "float32", "B": "bfloat16"}, i=20, j=8)
    space = WarpgroupStep(expr, SIZES, hopper, Allowances(), parse_dtype(result))
    code = space.generate(point(i=64, e=16, j=8, fill=4))
    assert code.recipe.scratch
    inputs = random_inputs(expr, SIZES)
    stored = make_einsum("ie,ej->ij", "A B", result, i=20, j=8)
    (found,) = run_code(hopper, code, stored, SIZES, inputs)
    exact = inputs["A"] @ inputs["B"].astype(np.float32)
    np.testing.assert_allclose(found.astype(np.float32), exact, rtol=2**-8, atol=1e-3)


def test_a_tile_may_not_lie_mostly_past_the_end_of_its_sum():
    with pytest.raises(IllegalScheduleError, match="past the end"):
        generate(bf16("ek,kj->ej", "A B", j=8, k=8), point(e=64, j=8, k=48), H100)


@pytest.mark.gpu
def test_arrays_may_lie_at_any_address(cuda):
    import cupy

    import feinsum as fe

    expr = f16("ed,dr,rg->eg", "X A B", d=512, r=16, g=512)
    kernel, inputs = fe.compile(expr, device=cuda), random_inputs(expr, {"E": 300})

    def skewed(host):
        return cupy.concatenate([cupy.zeros(1, host.dtype), cupy.asarray(host).ravel()])[
            1:
        ].reshape(host.shape)

    (aligned,) = kernel(**{name: cupy.asarray(one) for name, one in inputs.items()})
    out = skewed(np.zeros((300, 512), np.float16))
    kernel(**{name: skewed(one) for name, one in inputs.items()}, out=(out,))
    assert (out == aligned).all()
    np.testing.assert_allclose(
        out.get(),
        np.einsum(expr.subscripts, *(one.astype(float) for one in inputs.values()), optimize=True),
        atol=0.1,
    )


@pytest.mark.parametrize(
    ("expr", "library", "name"),
    [
        (bf16("ed,dr,rg->eg", "X A B", d=2048, r=32, g=3072), True, "warpgroup"),
        (f16("bqhd,bkhd->bhqk", "Q K", b=4, q=900, k=1280, h=12, d=64), True, "warpgroup"),
        (bf16("ei,oij,ej->eo", "X W Y", i=48, j=96, o=80), True, "warpgroup"),
        (f16("bhd,bkhd->bhk", "q K", b=32, h=8, k=3000, d=128), True, "warpgroup"),
        (bf16("ek,kj->ej", "A B", j=4096, k=4096), False, "warpgroup"),
        (bf16("ek,kj->ej", "A B", j=4096, k=4096), True, "library"),
    ],
)
def test_it_is_the_default_where_it_wins(expr, library, name):
    space, _ = default_point(expr, {"E": 16384}, H100, Allowances(library=library))
    assert space.name == name


def test_it_needs_hopper_and_operands_of_one_16_bit_dtype():
    expr, _ = CASES["ragged matrices"]
    ampere = replace(H100, features=H100.features - {Feature.WARPGROUPS})
    assert WarpgroupSpace(expr, SIZES, H100).applies()
    assert not WarpgroupSpace(expr, SIZES, ampere).applies()
    mixed = make_einsum("ek,kj->ej", "A B", {"A": "float32", "B": "float16"}, j=40, k=72)
    assert not WarpgroupSpace(mixed, SIZES, H100).applies()


def test_tensor_maps_are_plain_data():
    recipe = generate(*CASES["ragged matrices"], H100).recipe
    assert Recipe.from_json(json.loads(json.dumps(recipe.to_json()))) == recipe
    (launch,) = recipe.launches
    assert [one.is_written for one in launch.tensor_maps] == [False, False, True]
    ((_, size),) = launch.tensor_maps[0].sizes
    assert launch.arguments[size].kind == "size"


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
def test_a_chain_builds_without_spills_or_waits_between_its_products(tmp_path):
    (source,) = generate(*CASES["masked chain"], H100).sources.values()
    (tmp_path / "kernel.cu").write_text(source)
    command = ["nvcc", f"-arch={build_target(H100, source)}", "-cubin", "-Xptxas=-v", "kernel.cu"]
    log = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stderr
    assert " 0 bytes spill stores" in log
    assert "wgmma" not in log
