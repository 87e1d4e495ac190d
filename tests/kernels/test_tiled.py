import random
import re

import numpy as np
import pytest

from feinsum.device import Feature
from feinsum.recipe import Allowances
from feinsum.spaces.descent import ranked
from feinsum.spaces.tiled import TiledSpace
from feinsum.spaces.tiled_packing import TilePacker
from feinsum.testing import check_space
from running import (
    H100,
    IS_THOROUGH,
    assert_matches_numpy,
    check_code,
    make_einsum,
    points_on,
    random_inputs,
    run_code,
)

TUNED_AT = {"E": 300, "F": 70}
PRODUCT = make_einsum("ik,kj->ij", "A B", i=37, j=22, k=45)
CASES = {
    "odd matrices": PRODUCT,
    "permuted": make_einsum("dbka,kc->abcd", "A B", a=6, b=5, c=12, d=10, k=14),
    "two sums": make_einsum("akl,lbk->ab", "A B", a=20, b=18, k=12, l=10),
    "batched rows": make_einsum("bqd,bkd->bqk", "Q K, Q L", "float32", b=3, q=17, k=24, d=20),
    "gram": make_einsum("ei,ej->ij", "u u", i=6, j=6),
    "sizes everywhere": make_einsum("ef,fj->je", "A B", j=9),
    "outer": make_einsum("i,e->ie", "x y", i=11),
    "complex": make_einsum("ki,kj->ij", "A B", "complex64", i=10, j=12, k=30),
    "float16": make_einsum("ik,jk->ij", "A B", "float16", i=40, j=24, k=50),
    "bfloat16": make_einsum("ki,kj->ij", "A B", "bfloat16", i=16, j=30, k=32),
    "mixed": make_einsum("ik,kj->ij", "A B", {"A": "float32"}, i=20, j=12, k=18),
    "int8": make_einsum("ik,kj->ij", "A B", "int8", i=20, j=12, k=18),
}
QUBITS = dict.fromkeys("abcdefghijk", 2)
WIDER = {
    "weighted": make_einsum("ei,e,ej->ij", "u w u", i=18, j=18),
    "bilinear": make_einsum("ei,oij,ej->eo", "x W y", "float32", i=6, j=5, o=11),
    "two factors a side": make_einsum("ir,jr,kr,lr->ikjl", "A B C D", i=5, j=4, k=3, l=6, r=7),
    "a side's own sum": make_einsum("xre,rij,xej->ei", "J D u", x=3, r=2, i=20, j=19),
    "masked": make_einsum("id,jd,ji->ij", "Q K M, Q L M", "bfloat16", i=19, j=12, d=20),
    "16-bit factors": make_einsum("ik,k,kj->ij", "A w B", "float16", i=19, j=12, k=20),
    "complex scales": make_einsum(",ik,kj,j->ij", "s A B t", "complex128", i=9, j=10, k=11),
    "real and complex": make_einsum("ikc,kjc->ijc", "A B", {"A": "complex128"}, i=9, j=7, k=6, c=3),
    "qubits": make_einsum("aibjckd,kefigjh->eabfcgdh", "A B", "complex64", **QUBITS),
    "short sums": make_einsum("aklm,mlbk->ab", "A B", "float16", a=20, b=9, k=3, l=2, m=5),
    "nothing summed": make_einsum("ijk,kji,j,->ijk", "A B w s", "float32", i=37, j=3, k=41),
}
ON_TENSOR_CORES = {"arithmetic": "mma", "tile_i": 16, "tile_j": 24, "tile_k": 16, "prefetch": 2}


def open_space(expr, device, allowed=None):
    space = TiledSpace(expr, TUNED_AT, device, allowed)
    assert space.applies()
    return space


@pytest.fixture
def tensor_cores(gpu_like):
    if Feature.TENSOR_CORES not in gpu_like.features:
        pytest.skip("no tensor cores")
    return gpu_like


@pytest.mark.parametrize("case", CASES)
def test_random_schedules_match_numpy(device, case):
    assert check_space(
        TiledSpace, CASES[case], device, points=points_on(device), seed=list(CASES).index(case)
    )


@pytest.mark.parametrize("case", ["permuted", "gram", "float16", "bfloat16", "complex"])
def test_the_default_matches_numpy(gpu_like, case):
    space = open_space(CASES[case], gpu_like)
    check_code(gpu_like, space.generate(space.starting_points()[0]), CASES[case], TUNED_AT)


@pytest.mark.parametrize("case", WIDER)
def test_factors_scales_and_short_axes_match_numpy(gpu_like, case):
    space = open_space(WIDER[case], gpu_like)
    seeds = [one.params for one in ranked(space, space._seeds(random.Random(0)))]
    kinds = {(seed.get("sides"), seed.get("arithmetic")): seed for seed in reversed(seeds)}
    for seed in list(kinds.values())[0 if IS_THOROUGH else -1 :]:
        check_code(gpu_like, space.generate(seed), WIDER[case], TUNED_AT)


@pytest.mark.slow
@pytest.mark.parametrize("case", WIDER)
def test_random_schedules_of_wider_einsums_match_numpy(device, case):
    assert check_space(TiledSpace, WIDER[case], device, points=3, seed=list(WIDER).index(case))


def test_a_split_sum_goes_through_scratch_and_gives_the_same_bits_each_time(gpu_like):
    expr = CASES["gram"]
    code = open_space(expr, gpu_like).generate({"tile_e": 8, "tile_i": 6, "tile_j": 6, "fill": 1})
    assert (len(code.recipe.launches), len(code.recipe.scratch)) == (2, 1)
    inputs = random_inputs(expr, {"E": 999})
    first, second = (run_code(gpu_like, code, expr, {"E": 999}, inputs) for _ in range(2))
    assert_matches_numpy(first, expr, inputs)
    assert first[0].tobytes() == second[0].tobytes()


def test_staggered_warps_load_every_tile(gpu_like):
    point = {"tile_i": 16, "tile_j": 11, "tile_k": 8, "loads": "staggered"}
    space = open_space(PRODUCT, gpu_like)
    point["prefetch"] = min(2, space.parameters()["prefetch"][-1])
    assert space.assess(point).params["loads"] == "staggered"
    check_code(gpu_like, space.generate(point), PRODUCT, {})


def test_padding_makes_no_nan(tensor_cores):
    inputs = random_inputs(PRODUCT, {})
    inputs["A"][3, 15] = inputs["B"][31, 4] = np.inf  # where the last step's buffer is stale
    code = open_space(PRODUCT, tensor_cores).generate({**ON_TENSOR_CORES, "prefetch": 1})
    (result,) = run_code(tensor_cores, code, PRODUCT, {}, inputs)
    np.testing.assert_allclose(result, np.einsum("ik,kj->ij", inputs["A"], inputs["B"]))


def test_float32_is_rounded_to_tf32_only_when_asked(tensor_cores):
    expr = make_einsum("ik,kj->ij", "A B", "float32", i=37, j=22, k=45)
    exact = open_space(expr, tensor_cores).generate(ON_TENSOR_CORES)
    assert not exact.recipe.tf32
    check_code(tensor_cores, exact, expr, {})
    code = open_space(expr, tensor_cores, Allowances(tf32=True)).generate(ON_TENSOR_CORES)
    assert code.recipe.tf32
    inputs = random_inputs(expr, {})
    (result,) = run_code(tensor_cores, code, expr, {}, inputs)
    np.testing.assert_allclose(result, inputs["A"] @ inputs["B"], atol=1e-2)


def test_the_default_moves_all_three_arrays_in_whole_sectors():
    expr = make_einsum("dbka,kc->abcd", "A B", a=64, b=80, c=32, d=96, k=48)
    default = TiledSpace(expr, {}, H100).starting_points()[0]
    assert min(default["tile_a"], default["tile_c"], default["tile_d"]) >= 4


@pytest.mark.parametrize("subscripts", ["ik,k->i", "iik,kj->ij", "ikl,kj->ij"])
def test_it_needs_a_plain_matrix_product(subscripts):
    assert not TiledSpace(make_einsum(subscripts, "A B", i=9, j=9, k=9, l=9), {}, H100).applies()


@pytest.mark.parametrize(("output", "column_warps"), [("global", 2), ("shared", 3)])
def test_warps_may_only_load(gpu_like, output, column_warps):
    if Feature.WARPGROUPS not in gpu_like.features:
        pytest.skip("it needs Hopper")
    expr = make_einsum("ek,kj->ej", "A B", j=240, k=235)
    point = {"tile_e": 32, "tile_j": 48, "tile_k": 48, "row_warps": 2, "column_warps": column_warps}
    space = TiledSpace(expr, {"E": 10_000}, gpu_like)
    code = space.generate(
        {**point, "arithmetic": "mma", "loads": "apart", "prefetch": 2, "output": output}
    )
    check_code(gpu_like, code, expr, {"E": 40})


def test_tiles_may_be_aligned_and_fetched_in_lines(tensor_cores):
    point = {**ON_TENSOR_CORES, "align": 128, "granule": "lines", "spacing": 2, "output": "shared"}
    check_code(tensor_cores, open_space(PRODUCT, tensor_cores).generate(point), PRODUCT, {})
    (source,) = open_space(PRODUCT, H100).generate(point).sources.values()
    starts = re.findall(r"shared_pool \+ (\d+)", source)
    assert [int(start) % 128 for start in starts] == [0, 0, 0]
    assert ".L2::128B" in source


def test_rows_that_straddle_sectors_of_shared_memory_are_guessed_slower():
    space = TiledSpace(make_einsum("ik,jk->ij", "A B", i=2048, j=512, k=2560), {}, H100)
    point = {"tile_i": 64, "tile_j": 128, "tile_k": 32, "row_warps": 4, "column_warps": 2}
    point |= {"arithmetic": "mma_swapped", "loads": "apart", "prefetch": 2}
    straight, skewed = (space.assess({**point, "spacing": n}).seconds for n in (1, 2))
    assert skewed > 1.1 * straight


def test_a_seed_fills_the_fragments_from_several_indices():
    space = TiledSpace(make_einsum("akc,bk->abc", "A B", a=240, b=320, c=168, k=400), {}, H100)
    seed = ranked(space, space._seeds(random.Random(0)))[0].params
    assert [n % seed[f"tile_{i}"] for i, n in space.expr.extents.items()] == [0, 0, 0, 0]
    assert seed["tile_a"] * seed["tile_c"] % 16 == 0


@pytest.mark.parametrize("swapped", [False, True])
def test_packed_seeds_match_numpy(gpu_like, swapped):
    if Feature.WARPGROUPS not in gpu_like.features:
        pytest.skip("it needs Hopper")
    expr = make_einsum("ekc,bk->ebc", "A B", b=150, c=27, k=170)
    space = TiledSpace(expr, {"E": 2000}, gpu_like)
    packer = TilePacker(space._sides["0,1"], space._lengths, space.parameters(), 8, gpu_like.limits)
    point = {"arithmetic": "mma_swapped" if swapped else "mma", "loads": "apart", "prefetch": 2}
    seed = next(packer.seeds(swapped, 8))
    check_code(gpu_like, space.generate({**point, **seed}), expr, {"E": 5})


@pytest.mark.parametrize(
    ("subscripts", "sides"),
    [
        ("ki,k,kj->ij", ("1*2,0", "0*1,2")),
        ("ik,kj,ij->ij", ("0,1",)),
        ("ik,lj,kl->ij", ()),
        ("ik,klm,jl->ijm", ()),
        ("ij,ij->ij", ()),
    ],
)
def test_more_operands_must_make_one_product_of_little_work(subscripts, sides):
    rows = " ".join("ABC"[: subscripts.count(",") + 1])
    space = TiledSpace(make_einsum(subscripts, rows, i=64, j=64, k=64, l=64, m=64), {}, H100)
    assert (space.parameters()["sides"] if space.applies() else ()) == sides


def test_extents_with_no_good_tile_still_have_seeds_on_tensor_cores():
    expr = make_einsum("iak,jbk->ijab", "A B", i=31, j=31, a=101, b=101, k=500)
    space = TiledSpace(expr, {}, H100)
    assert ranked(space, space._seeds(random.Random(0)))[0].seconds < 2 * space.floor_seconds
