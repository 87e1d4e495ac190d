from dataclasses import replace

import numpy as np
import pytest

import feinsum as fe
from programs import Case

GATED = Case(
    "g[n] = exp(c[n]); y[m,n] = tanh(s * x[m,n]) * g[n]; z[i,j] = y[i,j] + w[1,j,i]",
    {"x": ("M", "N"), "c": ("N",), "w": (2, "N", "M"), "s": ()},
    lambda x, c, w, s: (y := np.tanh(s * x) * np.exp(c), y + w[1].T),
    ("y", "z"),
    "float32",
)


def test_rows_of_any_length(cpu):
    kernel = fe.compile(GATED.program, cpu)
    for rows, length in [(3, 0), (0, 3), (2, 1), (5, 3), (20, 37), (3, 2049)]:
        inputs = GATED.inputs({"M": rows, "N": length})
        GATED.check(kernel(**inputs), inputs)


@pytest.mark.parametrize(
    ("shape", "dtype"),
    [((5, 3), "int8"), ((4099, 1), "float16"), ((1, 7), "complex128"), ((1, 1), "float64")],
)
def test_rows_of_fixed_length(shape, dtype, cpu):
    case = Case("y[i,j] = x[i,j] * x[i,j] - c[i]", {}, lambda x, c: x * x - c[:, None])
    case = replace(case, shapes={"x": shape, "c": shape[:1]}, dtype=dtype)
    inputs = case.inputs({})
    case.check(fe.compile(case.program, cpu)(**inputs), inputs)
