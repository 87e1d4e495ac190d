import pytest

from feinsum.spaces.transpose import TransposeSpace
from running import H100, check_code, default_point, make_einsum

SIZES = {"E": 67, "F": 45}
CASES = {
    "matrix": make_einsum("ij->ji", "A, B", i=70, j=131),
    "short axes": make_einsum("abcdef->fdbeca", "A", "float32", a=3, b=5, c=2, d=7, e=4, f=3),
    "long common axis": make_einsum("abc->bac", "A", a=9, b=7, c=72),
    "short common axis": make_einsum("abc->bac", "A", "int8", a=50, b=41, c=3),
    "a box for each slice": make_einsum("abc->cba", "A", a=22, b=5, c=22),
    "sizes": make_einsum("eif->fie", "A", "complex128", i=3),
    "narrow entries": make_einsum("eab->bea", "A", "bfloat16", a=24, b=88),
    "narrow matrices": make_einsum("eab->eba", "A", "int8", a=160, b=96),
    "copy": make_einsum("ei->ei", "A", "float16", i=5),
    "scalar": make_einsum("->", "A", "bool"),
}


@pytest.mark.parametrize("case", CASES)
def test_gpu_kernels_match_numpy(gpu_like, case):
    code = TransposeSpace(CASES[case], SIZES, gpu_like).generate({"tile": 4})
    check_code(gpu_like, code, CASES[case], SIZES)


@pytest.mark.parametrize("case", CASES)
def test_the_default_matches_numpy(device, case):
    space = TransposeSpace(CASES[case], SIZES, device)
    check_code(device, space.generate(space.starting_points()[0]), CASES[case], SIZES)


@pytest.mark.parametrize("case", ["a box for each slice", "sizes"])
def test_small_boxes_match_numpy(cpu, case):
    code = TransposeSpace(CASES[case], SIZES, cpu).generate({"tile": 4})
    check_code(cpu, code, CASES[case], SIZES)


def test_it_is_a_gpus_default_for_permutations():
    assert {default_point(expr, SIZES, H100)[0].name for expr in CASES.values()} == {"transpose"}


@pytest.mark.parametrize("sizes", [{"E": 1, "F": 300}, {"E": 0, "F": 4}, {"E": 129, "F": 2}])
def test_a_kernel_serves_other_sizes(gpu_like, sizes):
    code = TransposeSpace(CASES["sizes"], SIZES, gpu_like).generate({"tile": 4})
    check_code(gpu_like, code, CASES["sizes"], sizes)


@pytest.mark.parametrize("case", ["narrow entries", "narrow matrices"])
def test_narrow_entries_move_in_wide_pieces(case):
    (source,) = TransposeSpace(CASES[case], SIZES, H100).generate({"tile": 4}).sources.values()
    assert "load_async16" in source
    assert "store_wide16" in source


def test_only_unlike_last_axes_need_shared_memory():
    def shared_bytes(case):
        launch, *_ = TransposeSpace(CASES[case], SIZES, H100).generate({}).recipe.steps
        return launch.shared_bytes

    assert shared_bytes("matrix") > 0
    assert shared_bytes("long common axis") == 0


@pytest.mark.parametrize("subscripts", ["ij->i", "ii->i"])
def test_sums_and_diagonals_are_not_permutations(cpu, subscripts):
    assert not TransposeSpace(make_einsum(subscripts, "A"), {"I": 3, "J": 3}, cpu).applies()
