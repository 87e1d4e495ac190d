import math

import numpy as np
import pytest

from feinsum.bench.translation import ArrayDialect, JaxDialect, TorchDialect, translate, with_gaps
from operators import OPERATORS, Operator
from programs import CASES, SIZES, Case, assert_close

ODD_CASES = {
    "diagonal": Case(
        "y[j,i] = where(A[i,i] < x[j], A[i,0]**2, 1) + (x[j] == x[j]) * sum(k, A[k,k])",
        {"A": (6, 6), "x": ("E",)},
        lambda A, x: np.where(np.diag(A) < x[:, None], A[:, 0] ** 2, 1) + np.trace(A),  # noqa: N803
    ),
}
every_case = pytest.mark.parametrize("case", (CASES | ODD_CASES).values(), ids=CASES | ODD_CASES)


def check(case, dialect, to_library):
    program, inputs = case.program, case.inputs(SIZES)
    dtypes = {one.name: one.dtype for one in (*program.arrays.values(), *program.scalars)}
    arguments = {name: to_library(np.asarray(x, dtypes[name])) for name, x in inputs.items()}
    found = [np.asarray(result) for result in translate(program, SIZES, dialect)(arguments)]
    assert all(result.flags.c_contiguous for result in found)
    case.check(found, inputs)


@every_case
def test_numpy_computes_the_program_even_in_slabs(case):
    dialect = ArrayDialect(np)
    dialect.most_terms = 1500
    check(case, dialect, np.asarray)


@every_case
def test_torch_computes_the_program(case):
    torch = pytest.importorskip("torch")
    check(case, TorchDialect(torch, "cpu"), torch.from_numpy)


@pytest.mark.parametrize("name", ["runge_kutta", "softmax"])
def test_jax_computes_the_program(name):
    jax = pytest.importorskip("jax")
    jax.config.update("jax_enable_x64", True)
    check(CASES[name], JaxDialect(jax.numpy), jax.numpy.asarray)


def dialect_of(name):
    library = pytest.importorskip(name)
    if name == "torch":
        return TorchDialect(library, "cpu"), library.from_numpy
    if name == "jax":
        library.config.update("jax_enable_x64", True)
        return JaxDialect(library.numpy), library.numpy.asarray
    return ArrayDialect(library), library.asarray


FUNCTIONS = Operator(
    "y[e] = erf(x[e]) + atan2(x[e], 2) * sign(x[e]) + floor(x[e]) * int32(x[e]) + e / E",
    {"x": ("E",)},
    {},
    lambda x: [
        np.vectorize(math.erf)(x)
        + np.arctan2(x, 2) * np.sign(x)
        + np.floor(x) * np.trunc(x)
        + np.arange(len(x)) / len(x)
    ],
)


@pytest.mark.parametrize(
    "library", ["numpy", "torch", "jax", pytest.param("cupy", marks=pytest.mark.gpu)]
)
@pytest.mark.parametrize("name", [*OPERATORS, "functions"])
def test_gathers_and_additions_are_translated(name, library):
    operator, (dialect, to_library) = OPERATORS.get(name, FUNCTIONS), dialect_of(library)
    program, inputs = operator.program, operator.inputs(SIZES)
    inputs |= {one.name: 0 * inputs[one.name] for one in program.accumulators}
    function = translate(
        program, SIZES, dialect, with_gaps({k: inputs[k] for k in operator.indexes})
    )
    function = pytest.importorskip("jax").jit(function) if library == "jax" else function
    given = (*program.arrays.values(), *program.scalars)
    found = function({one.name: to_library(np.asarray(inputs[one.name])) for one in given})
    for result, expected in zip(found, operator.meaning(**inputs), strict=True):
        on_host = np.asarray(result.get() if library == "cupy" else result)
        assert_close(on_host, np.asarray(expected, on_host.dtype))
