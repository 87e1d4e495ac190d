import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.plan import best_plan
from feinsum.plan.fusion import find_batches
from feinsum.store.vocabulary import Vocabulary
from stored import GRADIENT, RESPELT

POINT = {"order": "0*2,1*3", "tile_b": 96, "lanes": "c", "operand2": "packed", "walk": "operand1"}


def vocabulary_of(expr):
    return Vocabulary.of(canonical_form(expr))


@pytest.mark.parametrize(
    ("expr", "shown"),
    [
        (GRADIENT, "cpu(order=J*({u,v}*D), tile_e=96, lanes=i, operand_D=packed, walk=J)"),
        (RESPELT, "cpu(order=G*({p,q}*R), tile_k=96, lanes=d, operand_R=packed, walk=G)"),
    ],
)
def test_one_point_is_shown_in_the_names_of_each_spelling(expr, shown):
    assert canonical_form(expr).expr.subscripts == "bd,aeb,ecd->abc"
    assert vocabulary_of(expr).point("cpu", POINT) == shown
    assert (
        vocabulary_of(expr).text(f"by {Vocabulary().point('cpu', POINT)}, then")
        == f"by {shown}, then"
    )


def test_indices_that_swap_names_and_an_array_that_comes_twice():
    x = fe.array("x", (8, 8))
    vocabulary = vocabulary_of(fe.einsum("ba,ac->bc", x, x))
    assert vocabulary.params("library", {"form": "//a/b/c"}) == {"form": "//b/c/a"}
    assert vocabulary.params("tiled", {"tile_a": 1, "tile_b": 2}) == {"tile_b": 1, "tile_c": 2}
    assert len(vocabulary.params("cpu", {"operand0": "global", "operand1": "packed"})) == 2


def test_borrowed_parameters_are_in_the_lenders_subscripts():
    lender = fe.einsum("cak,adb,kb->ckd", *(RESPELT.rows[0][place] for place in (1, 2, 0)))
    vocabulary = Vocabulary.of_borrowed(canonical_form(GRADIENT), lender)
    assert vocabulary.indices == dict(zip("cakdb", "xreij", strict=True))
    assert vocabulary.operands == ["J", "D", "{u,v}"]


def test_a_programs_einsum_has_the_indices_of_its_statement():
    arrays = [fe.array("x", (64, 24)), fe.array("W", (24, 32))]
    vocabulary = vocabulary_of(fe.program("y[n,h] = tanh(sum(k, x[n,k] * W[k,h]))", arrays))
    plain = canonical_form(fe.einsum("nk,kh->nh", *arrays)).expr
    tiles = {f"tile_{index}": extent for index, extent in plain.extents.items()}
    assert vocabulary.params("fused_tiled", tiles) == {"tile_n": 64, "tile_k": 24, "tile_h": 32}
    assert vocabulary.params("onchip", {"stage0_a": 2}) == {"stage0_a": 2}


def test_the_orders_of_a_program_go_by_its_statements():
    text = "g[x,e,i] = sum((r,j), J[x,r,e] * D[r,i,j] * u[e,j])"
    form = canonical_form(fe.program(text, GRADIENT.rows[0]))
    (batch,) = find_batches(form.expr)
    label = best_plan(batch.einsum, {"N0": 1000}).label
    ((name, order),) = Vocabulary.of(form).params("lines", {"order0": label}).items()
    assert name == "order_g"
    assert order in ("J*(u*D)", "J*(D*u)")


@pytest.mark.parametrize(
    ("space", "params"),
    [("mine.py:Strips@0", {"tile_a": 1}), ("cpu", {"operand7": 1}), ("cpu", {"order": "x"})],
)
def test_a_users_space_and_a_malformed_point_stay_as_they_are(space, params):
    assert vocabulary_of(GRADIENT).params(space, params) == params
    text = Vocabulary().point(space, params)
    assert vocabulary_of(GRADIENT).text(text) == text
