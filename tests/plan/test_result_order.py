import pytest

from feinsum.plan.result_order import easiest_order


@pytest.mark.parametrize(
    ("subscripts", "length", "expected"),
    [
        ("Lia,Ljb->ijab", 8, "iajb"),
        ("Lia,Ljb->jiba", 8, "jbia"),
        ("bqhd,bkhd->bqkh", 8, "bhqk"),
        ("ikc,jkc->cij", 8, "ijc"),
        ("ikc,jkc->ijc", 512, "cij"),
        ("ijk,j->kji", 8, "ijk"),
        ("ijk->ki", 8, "ik"),
        ("ij,jk,kl->li", 8, "li"),
        ("i,j->ji", 8, "ji"),
        (",->", 8, ""),
    ],
)
def test_the_result_follows_the_operands(subscripts, length, expected):
    inputs, output = subscripts.split("->")
    extents = dict.fromkeys(subscripts, length)
    found = easiest_order(list(map(tuple, inputs.split(","))), tuple(output), extents)
    assert "".join(found) == expected
