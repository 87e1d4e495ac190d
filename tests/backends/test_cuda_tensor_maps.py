"""What a kernel with tensor maps asks of CUDA's driver, which is a stand-in here."""

from contextlib import nullcontext
from dataclasses import replace
from unittest.mock import MagicMock

import pytest

from feinsum.backends import cuda_driver, cuda_tensor_maps
from feinsum.errors import ArgumentError
from feinsum.recipe import Argument, BoxAxis, Grid, Launch, TensorMap

AXES = (BoxAxis(24, (), 8), BoxAxis("E", (24,), 64))
LAUNCH = Launch(
    kernel="",
    grid=Grid((1,)),
    threads=160,
    shared_bytes=0,
    arguments=(Argument("size", 0), Argument("input", 0), Argument("output", 0)),
    tensor_maps=(TensorMap(1, AXES, False, (("E", 0),)), TensorMap(2, AXES, True, (("E", 0),))),
)
LOAN = 8192


@pytest.fixture
def driver(monkeypatch):
    fake = MagicMock()
    fake.library().cuTensorMapEncodeTiled.return_value = 0
    fake.borrowed.side_effect = lambda nbytes, stream: nullcontext(LOAN)
    for name in ("library", "borrowed", "enqueue_copy", "enqueue_lines", "enqueue_zeros"):
        monkeypatch.setattr(cuda_driver, name, getattr(fake, name))
    monkeypatch.setattr(cuda_tensor_maps, "CudaKernel", fake.CudaKernel)
    monkeypatch.setattr(cuda_tensor_maps, "in_context", lambda _, call, *values: call(*values))
    return fake


def encoded_by(driver, *calls):
    """The address and the extents of each tensor map that these launches encode."""
    kernel = cuda_tensor_maps.TensorMapKernel(b"", LAUNCH)
    for arguments in calls:
        kernel.launch(1, arguments, 0)
    encodings = driver.library().cuTensorMapEncodeTiled.call_args_list
    return [(one.args[3].value, list(one.args[4])) for one in encodings]


def test_a_repeated_launch_encodes_nothing_again(driver):
    assert encoded_by(driver, *[(5, 256, 512)] * 2) == [(256, [24, 5]), (512, [24, 5])]


@pytest.mark.parametrize(
    ("arguments", "addresses", "copy"),
    [((5, 258, 512), [LOAN, 512], (258, LOAN)), ((5, 256, 514), [256, LOAN], (LOAN, 514))],
)
def test_a_misaligned_array_goes_through_a_copy(driver, arguments, addresses, copy):
    assert [address for address, _ in encoded_by(driver, arguments)] == addresses
    driver.enqueue_copy.assert_called_once_with(*copy, 5 * 24 * 2, 0)


def test_lines_of_an_odd_length_are_padded(driver):
    odd = TensorMap(1, (BoxAxis("E", (), 8), BoxAxis(3, ("E",), 8)), False, (("E", 0),))
    kernel = cuda_tensor_maps.TensorMapKernel(b"", replace(LAUNCH, tensor_maps=(odd,)))
    kernel.launch(1, (13, 256, 512), 0)
    driver.enqueue_lines.assert_called_once_with((256, 26), (LOAN, 32), 26, 3, 0)
    extents, strides = driver.library().cuTensorMapEncodeTiled.call_args.args[4:6]
    assert (list(extents), strides[0]) == ([13, 3], 32)


def test_an_empty_array_is_read_as_zeros(driver):
    assert encoded_by(driver, (0, 0, 0)) == [(LOAN, [1, 1])] * 2
    assert driver.enqueue_zeros.called


def test_an_axis_past_32_bits_is_refused(driver):
    with pytest.raises(ArgumentError, match="too long"):
        encoded_by(driver, (2**31, 256, 512))
