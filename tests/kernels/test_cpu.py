import random
import re
from dataclasses import replace

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import IllegalScheduleError
from feinsum.kernels.parameters import ParameterReader
from feinsum.spaces.cpu import CpuSpace
from running import (
    H100,
    IS_THOROUGH,
    assert_matches_numpy,
    check_code,
    default_point,
    make_einsum,
    random_inputs,
    run_code,
)

TUNED_AT = {"E": 10_000, "F": 100}
GRADIENT = make_einsum("xre,rij,ej->xei", "J D u, J D v", x=3, r=3, i=7, j=7)
CASES = {
    "gradient": GRADIENT,
    "lift": make_einsum("ifj,fe,fej->ei", "L J w", i=19, f=4, j=3),
    "sum factorisation": make_einsum(
        "ai,bj,ck,eijk->eabc", "B B B u", a=5, b=5, c=5, i=3, j=3, k=3
    ),
    "complex128": make_einsum("eij,ejk->eik", "U V", "complex128", i=3, j=3, k=3),
    "complex64 and real": make_einsum(
        "ij,ej->ei", "M u", {"M": "float32", "u": "complex64"}, i=11, j=4
    ),
    "float32": make_einsum("eui,euj,ijk->euk", "x y C", "float32", u=4, i=3, j=3, k=5),
    "long axis last, two operators": make_einsum("ij,jk,ke->ie", "M K u, N K u", i=9, j=3, k=11),
    "diagonal and scalar": make_einsum(
        "eii,,ejj->je", "A s v", {"A": "float16", "s": "int8"}, i=3, j=5
    ),
    "two size parameters": make_einsum("ej,fj->ef", "a b", j=6),
    "fixed extents": make_einsum("dga,gfb->abdf", "A B", a=5, b=7, d=9, f=19, g=6),
    "row sums": make_einsum("ej->e", "A", j=13),
    "bfloat16": make_einsum("eij,jk,ek->ei", "A D x, B D x", "bfloat16", i=3, j=5, k=3),
    "bool": make_einsum("eij,ej->ei", "A x, B x", "bool", i=3, j=4),
    "int16": make_einsum("ei,ej->e", "a b", "int16", i=3, j=4),
    "int64": make_einsum("ei,ij->ej", "a b", "int64", i=3, j=10),
}


def with_limits(device, **limits):
    return replace(device, limits=replace(device.limits, **limits))


def random_point(space, generator):
    choices = {
        name: [value for value in values if not name.startswith("tile") or value <= 32]
        for name, values in space.parameters().items()
    }
    return {name: generator.choice(values) for name, values in choices.items()}


@pytest.mark.parametrize("seed", range(2 if IS_THOROUGH else 1))
@pytest.mark.parametrize("case", CASES)
def test_random_schedules_match_numpy(cpu, case, seed):
    space = CpuSpace(CASES[case], TUNED_AT, with_limits(cpu, vector_bytes=64))
    assert space.applies()
    code = space.generate(random_point(space, random.Random(f"{case} {seed}")))
    for sizes in ({"E": 1001, "F": 37}, {"E": 33, "F": 2}, {"E": 1, "F": 50}):
        check_code(cpu, code, CASES[case], sizes)


@pytest.mark.parametrize(("case", "vector_bytes"), [("gradient", 16), ("complex128", 32)])
def test_the_default_suits_narrower_vectors(cpu, case, vector_bytes):
    expr = CASES[case]
    space, params = default_point(expr, TUNED_AT, with_limits(cpu, vector_bytes=vector_bytes))
    assert space.name == "cpu"
    assert params["width"] * expr.output_dtypes[0].itemsize <= vector_bytes
    check_code(cpu, space.generate(params), expr, {"E": 4099})


@pytest.mark.parametrize("lanes", ["e", "i"])
def test_a_nan_or_infinity_stays_in_its_element(cpu, lanes):
    space = CpuSpace(GRADIENT, TUNED_AT, with_limits(cpu, vector_bytes=64))
    code = space.generate({"lanes": lanes, "width": 8, "tile_x": 3, "tile_e": 12, "tile_i": 7})
    for elements in (5, 50):
        inputs = random_inputs(GRADIENT, {"E": elements})
        inputs["J"], inputs["D"] = abs(inputs["J"]), abs(inputs["D"])
        inputs["u"][-1, -1], inputs["v"][-1, -1] = np.nan, np.inf
        du, dv = run_code(cpu, code, GRADIENT, {"E": elements}, inputs)
        assert np.isnan(du[:, -1]).all()
        assert np.isposinf(dv[:, -1]).all()
        assert np.isfinite([du[:, :-1], dv[:, :-1]]).all()


def test_numpy_memory_need_only_be_aligned_to_its_real_numbers(cpu):
    expr, sizes = CASES["complex128"], {"E": 300}

    def misaligned(array):
        memory = np.empty(array.nbytes + 128, np.uint8)
        start = -memory.ctypes.data % 64 + 8
        moved = memory[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
        moved[...] = array
        return moved

    inputs = {name: misaligned(array) for name, array in random_inputs(expr, sizes).items()}
    output = misaligned(np.zeros((300, 3, 3), complex))
    assert default_point(expr, sizes, cpu)[0].name == "cpu"
    fe.compile(expr, cpu)(**inputs, out=(output,))
    assert_matches_numpy([output], expr, inputs)


def test_more_rows_than_one_launch_can_take(cpu):
    expr = make_einsum("ij,ej->ei", ",".join(f"M u{row}" for row in range(70)), i=3, j=3)
    code = CpuSpace(expr, TUNED_AT, cpu).generate({"tile_e": 8, "operand0": "packed"})
    assert 1 < len(code.recipe.launches) <= 3
    check_code(cpu, code, expr, {"E": 21})


def test_the_default_fits_a_small_local_memory(cpu):
    expr = make_einsum("xre,rij,ej->xei", "J D u", x=3, r=3, i=56, j=56)
    space = CpuSpace(expr, TUNED_AT, with_limits(cpu, shared_bytes_per_block=32768))
    with pytest.raises(IllegalScheduleError, match="local memory"):
        space.assess({"operand1": "packed", "tile_i": 56})
    code = space.generate(space.starting_points()[0])
    assert (len(code.recipe.launches), code.recipe.scratch) == (1, ())


@pytest.mark.parametrize(
    "expr",
    [
        make_einsum("ei,ej->ij", "u v", i=4, j=4),
        make_einsum("i,i->", "u v", i=4),
        make_einsum("ei,ij->ej", "u M", i=0, j=4),
        make_einsum("ei->e", "u, v", {"u": "float32"}, i=4),
    ],
)
def test_it_needs_a_result_to_cut_fixed_sums_and_like_rows(cpu, expr):
    assert not CpuSpace(expr, TUNED_AT, cpu).applies()


def test_it_is_not_for_a_gpu():
    assert not CpuSpace(GRADIENT, TUNED_AT, H100).applies()


@pytest.mark.parametrize(
    ("expr", "name"),
    [
        (make_einsum("eij,ejk->eik", "A B", i=3, j=3, k=3), "cpu"),
        (make_einsum("ij,jk->ik", "A B", i=2000, j=2000, k=2000), "library"),
        (make_einsum("ei,ej->ij", "u v", i=16, j=16), "library"),
        (make_einsum("e->", "u"), "reduction"),
    ],
)
def test_which_space_a_cpu_defaults_to(cpu, expr, name):
    typical = with_limits(cpu, units=4, vector_bytes=32, shared_bytes_per_block=2**19)
    assert default_point(expr, {"E": 10**6}, typical)[0].name == name


@pytest.mark.parametrize(
    ("expr", "order", "own"),
    [
        (make_einsum("ifj,fe,fej->ei", "L J w, L J v", i=5, f=2, j=11), "1*2,0*3", "j"),
        (make_einsum("ai,bj,eij->eab", "A B u", a=5, b=5, i=4, j=7), "0*2,1*3", "j"),
        (make_einsum("ij,je,je->ei", "M a b", "complex64", i=5, j=3), "1*2,0*3", "e"),
    ],
)
def test_a_step_without_the_lane_index_takes_lanes_of_its_own(cpu, expr, order, own):
    space = CpuSpace(expr, TUNED_AT, with_limits(cpu, vector_bytes=32))
    tiles = {f"tile_{index}": 12 if index == "e" else 5 for index in expr.output}
    point = {"order": order, "width": 4, "registers": 16, "prefetch": 1, **tiles}
    first, last = space._plan(ParameterReader(space.complete(point))).steps
    assert (first.box.lane_index, last.box.lane_index) == (own, expr.output[-1])
    code = space.generate(point)
    for elements in (1, 101):
        check_code(cpu, code, expr, {"E": elements})


@pytest.mark.parametrize("dtype", ["float64", "float16"])
def test_a_streamed_result_may_have_any_size_and_alignment(cpu, dtype, monkeypatch):
    monkeypatch.setattr("feinsum.kernels.cpu.kernel.LONGEST_KEPT_RESULT_BYTES", 4000)
    expr = make_einsum("xj,eij->xei", "D u, D v", dtype, x=2, i=7, j=3)
    point = {"result": "streamed", "width": 4, "tile_x": 2, "tile_e": 24, "tile_i": 7}
    code = CpuSpace(expr, TUNED_AT, cpu).generate({**point, "prefetch": 1})
    assert all("store_run(&" in source for source in code.sources.values())
    for elements in (5, 25, 1001):
        check_code(cpu, code, expr, {"E": elements})


@pytest.mark.parametrize(("rows", "intrinsic"), [(1, "prefetch_to_l2"), (48, "prefetch_line")])
def test_little_arithmetic_prefetches_into_the_second_cache(cpu, rows, intrinsic):
    expr = make_einsum("ij,ej->ei", "M u", i=rows, j=40)
    point = {"lanes": "i", "width": 1, "registers": 16, "tile_e": 32, "tile_i": rows}
    code = CpuSpace(expr, TUNED_AT, cpu).generate({**point, "prefetch": 1})
    (source,) = code.sources.values()
    assert set(re.findall(r"prefetch_\w+", source)) == {intrinsic}
    check_code(cpu, code, expr, {"E": 101})


@pytest.mark.parametrize(
    ("dtype", "width"),
    [("float64", 8), ("complex64", 4), ("bfloat16", 16), ("bool", 8)],
)
def test_lanes_across_the_last_axis_are_transposed_in_registers(cpu, dtype, width):
    expr = make_einsum("ij,ej->ei", "M u, M v", dtype, i=7, j=9)
    point = {"lanes": "e", "width": width, "registers": 32, "tile_e": 24, "tile_i": 7}
    space = CpuSpace(expr, TUNED_AT, with_limits(cpu, vector_bytes=64))
    code = space.generate({**point, "operand1": "packed"})
    (source,) = code.sources.values()
    assert "evens_" in source
    assert "zip_low_" in source
    for elements in (3, 61):
        check_code(cpu, code, expr, {"E": elements})


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("width", [1, 16])
def test_every_half_is_converted_and_rounded_as_by_numpy(cpu, dtype, width):
    expr = make_einsum("ej,e->ej", "A s", dtype, e=3, j=2**16)
    (stored,) = expr.output_dtypes
    every = np.arange(2**16, dtype=np.uint16).view(stored)
    inputs = {"A": np.stack([every] * 3), "s": np.array([1, 1.5, 0.3], stored)}
    space = CpuSpace(expr, {}, with_limits(cpu, vector_bytes=64))
    (found,) = run_code(cpu, space.generate({"width": width, "tile_j": 64}), expr, {}, inputs)
    with np.errstate(all="ignore"):
        exact = inputs["A"].astype(np.float32) * inputs["s"].astype(np.float32)[:, None]
        expected = exact.astype(stored).astype(np.float32)
        np.testing.assert_array_equal(found.astype(np.float32), expected)


LONG_SUMS = {
    "two sums": make_einsum("akel,lbk->abe", "A B, A C", a=5, b=13, k=18, l=15),
    "batch": make_einsum("ikc,jkc->ijc", "A B", "float16", i=11, j=7, c=19, k=258),
    "three operands": make_einsum("ek,kl,jk->ej", "A B C", "complex64", j=13, k=90, l=3),
    "one operand": make_einsum("kej->je", "A", "int16", j=11, k=260),
}


@pytest.mark.parametrize("seed", range(8 if IS_THOROUGH else 1))
@pytest.mark.parametrize("case", LONG_SUMS)
def test_a_long_sum_may_be_cut(cpu, case, seed):
    expr, generator = LONG_SUMS[case], random.Random(f"{case} {seed}")
    space = CpuSpace(expr, TUNED_AT, with_limits(cpu, vector_bytes=64))
    point = random_point(space, generator)
    point |= {"cuts_k": generator.choice(space.parameters()["cuts_k"][1:4])}
    point |= {"order": next(order for order in space.parameters()["order"] if order != "0*2,1*3")}
    assert space.assess(point).params["cuts_k"] > 1
    code = space.generate(point)
    for elements in (2, 67):
        check_code(cpu, code, expr, {"E": elements})


def test_register_tiles_that_overlap_add_their_piece_once(cpu):
    expr = make_einsum("ik,kj->ij", "A B", i=23, j=43, k=300)
    space = CpuSpace(expr, {}, with_limits(cpu, vector_bytes=32))
    point = {"width": 4, "registers": 16, "tile_i": 23, "tile_j": 43, "cuts_k": 3}
    product, _ = space._plan(ParameterReader(space.complete(point))).steps
    assert all(product.box.lengths[index] % n for index, n in product.block.items())
    check_code(cpu, space.generate(point), expr, {})


def test_no_more_pieces_are_added_than_a_run_has_terms(cpu):
    space = CpuSpace(make_einsum("ik,kj->ij", "A B", "float32", i=8, j=8, k=512), {}, cpu)
    assert space.assess({"cuts_k": 256}).params["cuts_k"] == 256
    with pytest.raises(IllegalScheduleError, match="round"):
        space.assess({"cuts_k": 512})
