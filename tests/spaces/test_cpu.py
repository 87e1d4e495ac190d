"""What the model makes of caches and of small calls, on a CPU that is the same everywhere."""

from dataclasses import replace

import pytest

from feinsum.kernels.cpu.caches import FIRST_CACHE
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.library import LibrarySpace
from running import default_point, make_einsum


@pytest.fixture
def two_cores(cpu):
    limits = replace(cpu.limits, units=2, vector_bytes=32, shared_bytes_per_block=2**19)
    return replace(cpu, limits=limits)


def test_powers_of_two_in_a_stride_leave_sets_unused():
    strides = [8, 64, 192, 1024, 3 * 4096, 2**20]
    assert list(map(FIRST_CACHE.lines_held, strides)) == [512, 512, 512, 32, 8, 8]


def test_an_operand_whose_rows_share_a_set_is_guessed_slower_unless_packed(two_cores):
    def seconds(columns, operand):
        space = CpuSpace(make_einsum("ik,kj->ij", "A B", i=96, k=200, j=columns), {}, two_cores)
        point = {"width": 4, "registers": 16, "tile_i": 96, "tile_j": 24, "operand1": operand}
        return space.assess(point).seconds

    assert seconds(1024, "global") > 1.1 * seconds(1032, "global")
    assert seconds(1024, "packed") < 1.1 * seconds(1032, "packed")


@pytest.mark.parametrize(
    ("subscripts", "rows", "expected"),
    [("ak,k->a", 50_000, "library"), ("ak,kb->ab", 1000, "library"), ("ack,kb->abc", 1000, "cpu")],
)
def test_blas_keeps_the_products_that_need_no_transpose(two_cores, subscripts, rows, expected):
    product = make_einsum(subscripts, "A B", a=rows, b=200, c=96, k=200)
    assert default_point(product, {}, two_cores)[0].name == expected


def test_halves_are_not_left_for_numpy_to_convert(two_cores):
    product = make_einsum("adec,ebd->abc", "A B", "float16", a=64, b=64, c=64, d=64, e=64)
    space, params = default_point(product, {}, two_cores)
    assert space.name == "cpu"
    assert params["cuts_d"] * params["cuts_e"] > 1


@pytest.mark.parametrize(
    ("batch", "expected"), [({"e": 4}, "library"), ({"e": 100_000}, "cpu"), ({}, "cpu")]
)
def test_only_products_that_stay_few_go_to_blas(two_cores, batch, expected):
    product = make_einsum("eij,ejk->eik", "A B", i=24, j=24, k=24, **batch)
    assert default_point(product, {"E": 4}, two_cores)[0].name == expected


@pytest.mark.parametrize(("cores", "form"), [(1, "/a/c/b/d"), (2, "//ac/b/d")])
def test_threads_prefer_one_large_product_and_a_copy_to_many_products(two_cores, cores, form):
    device = replace(two_cores, limits=replace(two_cores.limits, units=cores))
    product = make_einsum("acd,db->abc", "A B", a=400, b=256, c=240, d=280)
    assert LibrarySpace(product, {}, device).starting_points()[0]["form"] == form
