"""What the model makes of caches and of small calls, on a CPU that is the same everywhere."""

from dataclasses import replace

import pytest

from feinsum.kernels.cpu.caches import FIRST_CACHE
from feinsum.spaces.cpu import CpuSpace
from running import default_point, make_einsum


@pytest.fixture
def two_cores(cpu):
    limits = replace(cpu.limits, units=2, vector_bytes=32, shared_bytes_per_block=2**19)
    return replace(cpu, limits=limits)


def test_powers_of_two_in_a_stride_leave_sets_unused():
    strides = [8, 64, 192, 1024, 3 * 4096, 2**20]
    assert list(map(FIRST_CACHE.lines_held, strides)) == [512, 512, 512, 32, 8, 8]


def test_a_box_whose_packed_rows_share_a_set_is_guessed_slower(two_cores):
    space = CpuSpace(make_einsum("kca,kd->acd", "A B", k=24, c=16, a=384, d=96), {}, two_cores)
    point = {**space.starting_points()[0], "lanes": "d", "operand0": "packed", "tile_c": 16}
    odd, aliased = (space.assess({**point, "tile_a": n}).seconds for n in (24, 64))
    assert aliased > 1.1 * odd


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
    assert default_point(product, {}, device)[1]["form"] == form
