from dataclasses import replace

import pytest

from feinsum.codegen.tensor_cores import mma_for
from feinsum.device import Feature
from running import H100


@pytest.mark.parametrize(
    ("stored", "arithmetic", "tf32", "lacking", "expected"),
    [
        ("float16", "float32", True, None, "mma_float16"),
        ("bfloat16", "float32", False, None, "mma_bfloat16"),
        ("float16 bfloat16", "float32", False, None, "mma_float64"),
        ("float16 float32", "float32", True, None, "mma_tf32"),
        ("float32", "float32", False, None, "mma_float64"),
        ("float32", "float32", False, Feature.FAST_FLOAT64, None),
        ("float64", "float64", True, Feature.FAST_FLOAT64, "mma_float64"),
        ("float64", "float64", True, Feature.FLOAT64_TENSOR_CORES, None),
        ("float16", "float32", True, Feature.TENSOR_CORES, None),
        ("int32", "int32", True, None, None),
    ],
)
def test_an_instruction_loses_precision_only_where_that_is_allowed(
    stored, arithmetic, tf32, lacking, expected
):
    device = replace(H100, features=H100.features - {lacking})
    chosen = mma_for(set(stored.split()), arithmetic, device, tf32)
    assert (chosen and chosen.name) == expected
