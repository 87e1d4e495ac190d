import pytest

from feinsum.canonical import canonical_form
from feinsum.expr import array, einsum
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.transfer import transfer
from feinsum.tuning import Budget, Tuner
from feinsum.tuning.search.proposals import Search
from feinsum.tuning.search.warm_start import find_hints
from running import H100, make_einsum
from stored import store_point
from toy_spaces import PRODUCT, SIZES, Toy


def gradient_space(nodes, rows="J D u"):
    expr = make_einsum("xre,rij,ej->xei", rows, x=3, r=3, i=nodes, j=nodes)
    return ElementSpace(canonical_form(expr).expr, {"N0": 100_000}, H100)


def test_parameters_follow_the_indices_and_operands_that_they_name():
    theirs = make_einsum("ab,bc,cd->ad", "X Y Z", a=4, b=5, c=6, d=7)
    ours = make_einsum("kl,ij,jk->il", "Z X Y", i=8, j=9, k=10, l=11)
    params = {
        "order": "0*1,2*3",
        "operand0": "shared",
        "walk": "operand2",
        "lanes": "d",
        "tile_a": 2,
        "stage0_c": 6,
        "stage0_rows": 5,
    }
    assert transfer(params, theirs, {}, Toy(ours, {}, None)) == {
        "order": "1*2,0*3",
        "operand1": "shared",
        "walk": "operand0",
        "lanes": "l",
        "tile_i": 2,
        "stage0_k": 10,  # the whole axis, as before
        "stage0_rows": 5,
    }


@pytest.mark.parametrize(("tile", "still_fits"), [(24, True), (256, False)])
def test_another_order_lends_its_winner_as_nearly_as_is_legal(tile, still_fits):
    neighbour, space = gradient_space(4, "J D u, J D v"), gradient_space(35)
    wanted = {"rows": 2, "tile": tile, "warps": 5, "waves": 16, "headroom": 125}
    winner = neighbour.assess({**wanted, "output": "shared"}).params
    store_point(H100, neighbour.expr, "element", winner)
    search = Search([space], [])
    search.add_hints(find_hints([space], None))
    search.open(space, [{"tile": 1}])
    default, adapted = search.propose().params, search.propose().params
    assert default["tile"] == 1
    assert (adapted["warps"], adapted["waves"]) == (5, 16)
    assert (adapted == {name: winner[name] for name in adapted}) == still_fits


def test_other_spaces_and_versions_give_no_hint():
    class Revised(ElementSpace):
        version = 2

    space = gradient_space(35)
    store_point(H100, space.expr, "element", {"tile": 8})
    store_point(H100, space.expr, "unheard of", {"tile": 16})
    assert find_hints([space], None) == [(space, {"tile": 8})]
    assert find_hints([Revised(space.expr, space.sizes, H100)], None) == []


def test_the_tuner_tries_a_neighbours_winner_right_after_the_default(cpu):
    in_float32 = einsum("e,e->e", *(array(name, "E", "float32") for name in "ab"))
    store_point(cpu, in_float32, "toy", {"kind": "sluggish"})
    with Tuner(cpu, workers=1) as tuner:
        result = tuner.tune(PRODUCT, SIZES, Budget(trials=2, near_floor=None), spaces=[Toy])
    assert {trial.params["kind"] for trial in result.trials} == {"right", "sluggish"}
