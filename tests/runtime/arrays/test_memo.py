"""The quick test of arrays must tell apart all that their descriptions do."""

import weakref
from contextlib import nullcontext

import numpy as np
import pytest

from feinsum.errors import ArgumentTypeError
from feinsum.runtime.arrays import DESCRIBERS, matcher_of
from feinsum.runtime.arrays.kind import FollowedError
from feinsum.runtime.arrays.memo import Memo


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def tensor(request):
    torch = pytest.importorskip("torch")
    return torch.ones(3, 3, dtype=torch.complex64, device=request.param)


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except FollowedError as error:
        return str(error)


def describe_all(arrays):
    return tuple(DESCRIBERS[type(one)](one) for one in arrays)


def assert_told_apart(example, others):
    memo = Memo(lambda key, *descriptions: descriptions, 4)
    for arrays in [*([other] for other in others), [example, others[0]], []]:
        for _ in range(2):  # the second makes the quick test
            memo.find(None, [example])
        assert outcome(memo.find, None, arrays) == outcome(describe_all, arrays)


def test_tensors(tensor):
    import torch

    assert matcher_of([tensor])([tensor.clone()])
    views = [tensor[:2], tensor.T, tensor[None], tensor.conj(), tensor._neg_view()]
    zeros = torch._efficientzerotensor((3, 3), dtype=tensor.dtype, device=tensor.device)
    others = [tensor.view(torch.float64), tensor.to("meta"), tensor.cpu(), tensor.to_sparse()]
    others += [zeros, tensor.clone().requires_grad_(), np.ones((3, 3), np.complex64), None]
    assert_told_apart(tensor, views + others)


def test_a_tensor_changed_in_place(tensor):
    matches = matcher_of([tensor])
    assert not matches([tensor.t_()])
    assert matches([tensor.t_()])
    assert not matches([tensor.resize_(2, 3)])


def test_whether_gradients_are_being_recorded(tensor):
    import torch

    memo = Memo(lambda key, *descriptions: descriptions, 4)
    tensor.requires_grad_()
    for mode in (torch.no_grad, torch.no_grad, nullcontext, torch.no_grad):
        with mode():
            assert outcome(memo.find, None, [tensor]) == outcome(describe_all, [tensor])


@pytest.mark.filterwarnings("ignore:The PyTorch API of nested tensors")
def test_a_nested_tensor_is_refused_after_a_plain_one(tensor):
    import torch

    memo = Memo(lambda key, description: description, 4)
    for _ in range(2):
        memo.find(None, [tensor])
    with pytest.raises(ArgumentTypeError, match="must be dense"):
        memo.find(None, [torch.nested.nested_tensor([tensor[0], tensor[0, :2]])])


def test_no_array_is_kept_alive(tensor):
    memo, copy = Memo(lambda key, description: description, 4), tensor.clone()
    memo.find(None, [copy])
    alive = weakref.ref(copy)
    del copy
    assert alive() is None


@pytest.mark.gpu
def test_cupy_arrays():
    import cupy

    array = cupy.ones((3, 3))
    assert matcher_of([array])([array.copy()])
    assert_told_apart(array, [array[:2], array.T, array.view(np.int64), array.get(), None])
