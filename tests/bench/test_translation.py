import numpy as np
import pytest

from feinsum.bench.translation import ArrayDialect, JaxDialect, TorchDialect, translate
from programs import CASES, SIZES, Case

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
