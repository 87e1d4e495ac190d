import pytest

from feinsum.device import Ceilings
from feinsum.plan import Work, best_plan, candidate_plans, complete_sizes, count_work, element_index
from running import make_einsum

SIZES = {"E": 1000}


def gradient(rows):
    return make_einsum("xre,rij,ej->xei", rows, x=3, r=3, i=35, j=35)


def test_the_gradient_differentiates_first():
    assert str(best_plan(gradient("J D u"), SIZES)).splitlines() == [
        "tmp0[e,i,r] = sum((j), D[r,i,j] * u[e,j])",
        "out0[x,e,i] = sum((r), J[x,r,e] * tmp0[e,i,r])",
    ]


def test_flops_and_bytes():
    work = count_work(gradient("J D u, J D v"), SIZES)
    assert work.flops == 2 * 1000 * 2 * (3 * 35 * 35 + 9 * 35)
    assert work.bytes == 8 * (9 * 1000 + 3 * 35 * 35 + 2 * 35_000 + 2 * 105_000)


def test_complex_products_count_eight():
    work = count_work(make_einsum("eij,ejk->eik", "U V", "complex64", i=3, j=3, k=3), SIZES)
    assert (work.flops, work.dtype) == (8 * 27_000, "float32")


def test_work_common_to_rows_is_done_once():
    plan = best_plan(gradient("J D u, K D u, L D u"), SIZES)
    assert [len(stage.products) for stage in plan.stages] == [1, 3]


def test_sharing_can_change_the_best_order():
    def order(rows):
        return best_plan(make_einsum("ij,jk,kl->il", rows, i=8, j=8, k=8, l=7), {}).label

    assert order("A B x") == "1*2,0*3"
    assert order("A B x, A B y, A B z") == "0*1,2*3"


def test_an_index_of_one_operand_is_summed_first():
    plan = best_plan(make_einsum("ij,k->k", "A x", i=100, j=100, k=100), {})
    assert plan.flops({}) == 100 * 100 + 100


def test_candidates_are_distinct_and_best_first():
    expr = make_einsum("ai,bj,ck,eijk->eabc", "A B C u", a=9, b=7, c=5, i=6, j=6, k=6)
    flops = [plan.flops(SIZES) for plan in candidate_plans(expr, SIZES)]
    assert flops == sorted(set(flops))
    assert len(flops) == 4


@pytest.mark.parametrize(
    ("subscripts", "extents", "long"),
    [
        ("ij,je->ie", {"i": 4, "j": 4}, "e"),
        ("ij,jk->ik", {"i": 4, "j": 900, "k": 500}, "k"),
        ("ie,ej->ij", {"i": 4, "j": 4}, None),
        ("ee,j->ej", {"j": 4}, None),
    ],
)
def test_element_index(subscripts, extents, long):
    assert element_index(make_einsum(subscripts, "A B", **extents)) == long


def test_missing_sizes_are_chosen_to_suit_the_device():
    expr = make_einsum("ef,f->e", "A x")
    assert complete_sizes(expr, {"F": 100}, "gpu") == {"E": 500_000, "F": 100}
    assert complete_sizes(expr, {}, "cpu") == {"E": 5000, "F": 5000}


def test_the_floor_is_the_slower_of_memory_and_arithmetic():
    ceilings = Ceilings(100.0, 0.0, 0.0, {"float64": 10.0})
    assert ceilings.floor(Work(20, 1000, "float64")) == 10
    assert ceilings.floor(Work(200, 1000, "float64")) == 20
    assert ceilings.floor(Work(200, 1000, "int8")) is None
