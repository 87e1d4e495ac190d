import random
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest

from feinsum.canonical import canonical_form
from feinsum.expr import BatchedEinsum, Semiring
from feinsum.spaces.cpu import CpuSpace
from feinsum.spaces.direct import DirectSpace
from feinsum.spaces.element import ElementSpace
from feinsum.spaces.reduction import ReductionSpace
from feinsum.spaces.tiled import TiledSpace
from running import H100, make_einsum, random_inputs, random_point, run_code, spaces_for

MAX_PLUS, MIN_PLUS = Semiring("max", "add"), Semiring("min", "add")


def expected(expr, inputs):
    indices = "".join(dict.fromkeys((*expr.output, *expr.extents)))
    operands = [
        np.einsum(f"{''.join(term)}->{''.join(i for i in indices if i in term)}", inputs[one.name])[
            tuple(slice(None) if index in term else None for index in indices)
        ]
        for term, one in zip(expr.inputs, expr.rows[0], strict=True)
    ]
    terms = reduce(getattr(np, expr.semiring.combination), operands)
    return getattr(np, expr.semiring.reduction)(terms, tuple(range(len(expr.output), len(indices))))


@pytest.mark.parametrize(
    ("kind", "subscripts", "semiring", "dtype", "fixed"),
    [
        (TiledSpace, "ik,kj->ij", MAX_PLUS, "float32", {}),
        (TiledSpace, "ik,jk->ij", MIN_PLUS, "int8", {"fill": 4, "output": "global"}),
        (ReductionSpace, "ik,ik->i", Semiring("max"), "int32", {"fill": 4}),
        (ReductionSpace, "ik->i", Semiring("min"), "float16", {}),
        (ElementSpace, "ia,ab->ib", MIN_PLUS, "float64", {}),
        (CpuSpace, "ia,ab->ib", MAX_PLUS, "int16", {}),
        (CpuSpace, "ia,ab->ib", MIN_PLUS, "float32", {}),
        (CpuSpace, "il,lb->ib", MIN_PLUS, "int8", {"cuts_l": 3}),
        (DirectSpace, "ik,kj,j->i", Semiring("max"), "int64", {}),
        (DirectSpace, "ik,k->i", Semiring("min"), "bool", {}),
    ],
)
def test_a_space_takes_maxima_and_minima(kind, subscripts, semiring, dtype, fixed, gpu_like, cpu):
    names = " ".join("ABC"[: subscripts.count(",") + 1])
    expr = replace(make_einsum(subscripts, names, dtype, a=7, b=9, l=258), semiring=semiring)
    sizes, device = {"I": 37, "J": 19, "K": 41}, cpu if kind is CpuSpace else gpu_like
    space = kind(expr, sizes, device)
    inputs = random_inputs(expr, sizes)
    if np.dtype(dtype).kind == "f":  # all of one sign, so that a padded zero would win
        sign = -1 if semiring.reduction == "max" else 1
        inputs = {name: sign * (1 + abs(values)) for name, values in inputs.items()}
        inputs["A"][3, 2] = np.nan
    largest = 64 if kind is DirectSpace else 16
    code = space.generate({**random_point(space, random.Random(1), largest), **fixed})
    (found,) = run_code(device, code, expr, sizes, inputs)
    np.testing.assert_array_equal(found, expected(expr, inputs))


def test_neither_tensor_cores_nor_the_library_are_offered():
    expr = replace(make_einsum("ik,kj->ij", "A B", i=512, j=512, k=512), semiring=MAX_PLUS)
    spaces = spaces_for(expr, {}, H100)
    assert {space.name for space in spaces} <= {"tiled", "element", "direct"}
    assert "mma" not in str([space.parameters() for space in spaces])


def test_the_semiring_is_part_of_the_key():
    plain = make_einsum("ik,kj->ij", "A B")
    variants = [replace(plain, semiring=one) for one in (MAX_PLUS, MIN_PLUS, Semiring("max"))]
    assert len({canonical_form(expr).key for expr in (plain, *variants)}) == 4
    assert [BatchedEinsum.from_json(expr.to_json()) for expr in variants] == variants
