"""bfloat16 from end to end: NumPy does not know it for a float, so any layer could trip on it."""

import json
import subprocess
import sys

import numpy as np
import pytest
from ml_dtypes import bfloat16

import feinsum as fe
from feinsum.backends import open_backend
from feinsum.bench.clock import measure
from feinsum.bench.equivalents import Equivalents
from feinsum.bench.operands import Operands
from feinsum.bench.peers import PEERS, configure_environment
from feinsum.bench.report import Status
from feinsum.expr.spec import Spec, load_specs
from feinsum.plan import count_work
from feinsum.tuning.verification.choice import lenient_reference
from feinsum.tuning.verification.data import RandomData
from feinsum.tuning.verification.reference import EinsumReference
from running import H100, assert_matches_numpy, default_point, make_einsum, random_inputs

PRODUCT = make_einsum("ej,jk->ek", "A B", "bf16", j=6, k=4)


def test_spellings_json_and_specs(tmp_path):
    spellings = ["bf16", "bfloat16", "BF16", bfloat16, np.dtype(bfloat16)]
    assert {fe.array("x", (), one).dtype for one in spellings} == {np.dtype(bfloat16)}
    assert fe.BatchedEinsum.from_json(json.loads(json.dumps(PRODUCT.to_json()))) == PRODUCT
    path = tmp_path / "spec.yaml"
    path.write_text("{subscripts: 'ej,jk->ek', dtype: bf16, arrays: {A: [E, 6], B: [6, 4]}}")
    assert load_specs(path)[0].expr == PRODUCT
    assert not fe.is_isomorphic(PRODUCT, make_einsum("ej,jk->ek", "A B", "f16", j=6, k=4))


def test_ml_dtypes_is_imported_only_when_asked_for():
    code = (
        "import sys, feinsum as fe; fe.compile(fe.einsum('i', fe.array('x', 2, 'f16')), 'cpu');"
        "assert 'ml_dtypes' not in sys.modules; assert fe.array('x', 2, 'bf16').dtype.itemsize == 2"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("other", "result"),
    [
        ("bool", "bfloat16"),
        ("int8", "bfloat16"),
        ("float16", "float32"),
        ("uint16", "float32"),
        ("int64", "float64"),
        ("complex64", "complex64"),
    ],
)
def test_promotion(device, other, result):
    expr = make_einsum("ej,j->e", "A x", {"A": "bf16", "x": other}, j=3)
    inputs = random_inputs(expr, {"E": 9})
    results = fe.compile(expr, device)(**inputs)
    assert results[0].dtype.name == result
    assert_matches_numpy(results, expr, inputs)


def test_it_has_the_flop_rate_of_float16():
    assert count_work(PRODUCT, {"E": 5}).dtype == "float16"


def test_it_is_summed_in_float32(device):
    kernel = fe.compile(make_einsum("ij,jk,k->i", "A B x", "bf16", i=2, j=4096, k=2), device)
    ones = {name: np.ones(array.shape, bfloat16) for name, array in kernel.expr.arrays.items()}
    assert (kernel(**ones)[0] == 8192).all()


@pytest.mark.parametrize("factor", [1, 1.5, 1.0078125])
def test_every_value_rounds_to_nearest_even(device, factor):
    values = np.arange(2**16, dtype=np.uint16).view(bfloat16)
    kernel = fe.compile(make_einsum("e,->e", "x s", "bf16"), device)
    (found,) = kernel(x=values, s=bfloat16(factor))
    with np.errstate(all="ignore"):
        expected = (values.astype(np.float32) * np.float32(factor)).astype(bfloat16)
        np.testing.assert_array_equal(found.astype(np.float32), expected.astype(np.float32))


def test_pyopencl_arrays(cpu):
    from pyopencl.array import to_device

    queue, inputs = open_backend(cpu).queue, random_inputs(PRODUCT, {"E": 9})
    arrays = {name: to_device(queue, host) for name, host in inputs.items()}
    arrays["B"] = to_device(queue, inputs["B"].T.copy()).T
    (result,) = fe.compile(PRODUCT, queue)(**arrays)
    assert_matches_numpy([result.get()], PRODUCT, inputs)


@pytest.mark.gpu
def test_cupy_arrays():
    cupy = pytest.importorskip("cupy", minversion="14")
    inputs = random_inputs(PRODUCT, {"E": 9})
    arrays = {name: cupy.asarray(host) for name, host in inputs.items()}
    arrays["B"] = cupy.asarray(inputs["B"].T.copy()).T
    (result,) = fe.compile(PRODUCT, "cuda")(**arrays)
    assert_matches_numpy([result.get()], PRODUCT, inputs)


def test_its_cuda_compiles():
    pytest.importorskip("cupy")
    from feinsum.backends.cuda import compile_source

    space, params = default_point(PRODUCT, {"E": 1000}, H100)
    for source in space.generate(params).sources.values():
        assert compile_source(H100, source)


def test_the_reference_allows_one_rounding_and_no_more():
    data = RandomData(PRODUCT, {"E": 50})
    a = data.values(PRODUCT.arrays["A"], np.arange(300)).reshape(50, 6).astype(np.float32)
    b = data.values(PRODUCT.arrays["B"], np.arange(24)).reshape(6, 4).astype(np.float32)
    reference, found = EinsumReference(data), (a @ b).astype(bfloat16).ravel()
    bits = found.view(np.uint16)
    assert reference.mismatch(0, found) is None
    assert EinsumReference(data, lenient=True).mismatch(0, (bits + 3).view(bfloat16)) is None
    assert reference.mismatch(0, (bits + 3).view(bfloat16)) is not None
    assert reference.mismatch(0, (bits | 0xFFFF).view(bfloat16)) is not None  # the poison


def test_it_is_tuned_and_found_again(device):
    record = fe.tune(PRODUCT, device, sizes={"E": 1000}, trials=2, workers=1)
    assert fe.compile(PRODUCT, device).record_for({"E": 1000}) == record


@pytest.mark.parametrize("peer", ["torch", "jax", "cupy"])
def test_peers_compute_it(device, peer):
    configure_environment()
    operands = Operands(open_backend(device), lenient_reference(PRODUCT, {"E": 50}))
    try:
        entry = PEERS[peer](Spec("product", PRODUCT, {"E": 50}, "test"), device, Equivalents())
        with entry(operands) as contender:
            measurement = measure(contender, operands, most_seconds=60)
    except NotImplementedError as reason:
        pytest.skip(str(reason))
    assert measurement.status == Status.EXECUTED, measurement
