import random
from dataclasses import replace

from expressions import make, random_expression
from feinsum.canonical import canonical_form, family_key
from feinsum.expr.semiring import Semiring
from feinsum.store.expressions import StoredExpression
from feinsum.store.rows import to_text


def test_whatever_is_stored_gets_its_keys_again():
    rng = random.Random(0)
    for _ in range(300):
        form = canonical_form(random_expression(rng, extents=(0, 1, 2, 3, 200, "M", "N")))
        stored = StoredExpression.parse(to_text(form.expr.to_json()))
        assert stored.form.key == form.key
        assert stored.recompute_keys() == (form.key, family_key(form.expr))


def test_the_summary():
    expr = make("ij,j->i", ["Ax", "Ay"], {"x": "int8"}, i="E")
    assert StoredExpression(expr).summary == "ij,j->i [i=E j=2] float64/int8, 2 rows"
    tropical = replace(expr, semiring=Semiring("min", "add"))
    assert StoredExpression(tropical).summary.startswith("ij,j->i (min-plus) [")
