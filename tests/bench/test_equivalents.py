from pathlib import Path

import numpy as np
import pytest

from feinsum.bench.equivalents import Equivalents
from feinsum.bench.translation import ArrayDialect, translate
from feinsum.expr.spec import load_specs
from programs import assert_close
from running import random_inputs

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.mark.parametrize("name", ["lift_p4", "acoustic_rk_p3", "sem_laplacian_n8", "tanh_network"])
def test_a_written_equivalent_agrees_with_its_benchmark(name):
    (spec,) = (one for one in load_specs(BENCHMARKS / "programs.yaml") if one.name == name)
    equivalents = Equivalents(BENCHMARKS / "programs.py")
    assert equivalents.describe(spec, "jax") == {"source": "written"}
    data = spec.expr.to_json()
    for array in data["arrays"].values():  # a smaller problem
        array["shape"] = [n if isinstance(n, int) and n < 100 else 12 for n in array["shape"]]
    program = spec.expr.from_json(data)
    inputs = random_inputs(program, {})
    inputs |= {one.name: one.dtype.type(0.3 + n) for n, one in enumerate(program.scalars)}
    found = equivalents.function(spec, "jax", ArrayDialect(np))(inputs)
    for one, expected in zip(found, translate(program, {}, ArrayDialect(np))(inputs), strict=True):
        assert_close(one, expected)
