"""What is special to PyTorch: lazy flags, derivatives and compilation."""

import subprocess
import sys
from functools import partial

import pytest

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")
generated = partial(fe.contract, library=False)
assert_close = torch.testing.assert_close


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def random(request):
    torch.manual_seed(0)
    return partial(torch.randn, dtype=torch.float64, device=request.param)


@pytest.mark.parametrize("contract", [generated, fe.contract], ids=["generated", "default"])
def test_lazy_flags_and_bfloat16(random, contract):
    z, x = random(5, dtype=torch.cdouble), random(5)
    assert_close(contract("i,i", z.conj(), z), torch.vdot(z, z))
    assert_close(contract("i,i", torch._neg_view(x), x), -x @ x)
    out = torch.empty_like(z).conj()
    assert_close(contract("i,i->i", z, z, out=out), z * z)
    half = random(9, 4, dtype=torch.bfloat16)
    assert_close(contract("ij,jk", half.T, half), (half.float().T @ half.float()).bfloat16())


DERIVED = {
    "product": ("ij,jk->ik", (2, 3), (3, 2)),
    "three operands": ("bi,ij,bj->b", (2, 3), (3, 2), (2, 2)),
    "repeated": ("iji,j->i", (2, 3, 2), (3,)),
    "trace": ("ii", (3, 3)),
    "in one operand only": ("ij,k->k", (2, 3), (2,)),
    "broadcast": ("...i,...i->...", (2, 1, 3), (2, 1)),
    "transpose": ("ij->ji", (2, 3)),
    "scalar": (",i", (), (3,)),
}


@pytest.mark.parametrize("case", DERIVED.values(), ids=DERIVED)
@pytest.mark.parametrize("first_dtype", [torch.float64, torch.cdouble], ids=str)
def test_first_and_second_derivatives(case, first_dtype):
    subscripts, *shapes = case
    dtypes = [first_dtype, *[torch.float64] * len(shapes)]
    torch.manual_seed(0)
    operands = [
        torch.randn(shape, dtype=dtype, requires_grad=True)
        for shape, dtype in zip(shapes, dtypes, strict=False)
    ]
    function = partial(fe.contract, subscripts)
    assert torch.autograd.gradcheck(function, operands, check_forward_ad=True)
    assert torch.autograd.gradgradcheck(function, operands)


def test_derivatives_by_generated_kernels(random):
    operands = [random(n, 3, dtype=torch.cdouble, requires_grad=True) for n in (8, 3)]
    assert torch.autograd.gradcheck(partial(generated, "ej,ij->ei"), operands, fast_mode=True)


def test_function_transforms():
    a, x = torch.randn(3, 3), torch.randn(3, 5)

    def per_sample(einsum):
        gradient = torch.func.grad(lambda a, x: einsum("ij,i,j", a, x, x))
        return torch.vmap(gradient, in_dims=(None, 1))(a, x)

    assert_close(per_sample(fe.contract), per_sample(torch.einsum))


def test_a_python_scalar_beside_a_parameter():
    x = torch.nn.Parameter(torch.ones(3))
    fe.contract(",i->", 2.0, x).backward()
    assert_close(x.grad, torch.full((3,), 2.0))


def test_autograd_notices_that_out_was_written():
    x, saved = torch.ones(5, dtype=torch.float64, requires_grad=True), torch.ones(5).double()
    loss = x @ saved
    generated("i,i->i", saved + 1, saved + 1, out=saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.int32], ids=str)
@pytest.mark.parametrize("subscripts", ["ij,jk", "ij,ij->ij", "ij,kl->k"])
def test_autocast(random, subscripts, dtype):
    a = (3 * random(2, 2)).round().to(dtype)
    if a.is_cuda and not a.is_floating_point():
        pytest.skip("PyTorch multiplies no integers on a GPU")
    with torch.autocast(a.device.type, torch.bfloat16):
        assert_close(
            fe.contract(subscripts, a, a),
            torch.einsum(subscripts, a, a).to(dtype if dtype == torch.int32 else None),
        )
        assert fe.contract(subscripts, a, a, dtype=dtype).dtype == dtype
        assert fe.contract("ij,jk", a, a, out=a.double()).dtype == torch.float64


@pytest.mark.parametrize("length", [1, 2])
def test_autocast_leaves_a_sum_of_one_term(length):
    a, b = torch.ones(3, 1), torch.ones(length, 5)
    with torch.autocast("cpu"):
        torch.testing.assert_close(fe.contract("ij,jk", a, b), torch.einsum("ij,jk", a, b))


def test_autocast_under_autograd_and_compile():
    def gradient(einsum):
        a = torch.eye(2, requires_grad=True)
        with torch.autocast("cpu"):
            product = einsum("ij,jk", a, a)
        return product, *torch.autograd.grad(product.sum(), a)

    compiled = torch.compile(lambda *x: fe.contract(*x), backend="aot_eager", fullgraph=True)
    assert_close(gradient(compiled), gradient(torch.einsum))
    assert_close(gradient(fe.contract), gradient(torch.einsum))


def test_flops_are_counted_in_both_passes():
    from torch.utils.flop_counter import FlopCounterMode

    def count(einsum):
        a, b = torch.ones(5, 2, 3, requires_grad=True), torch.ones(5, 3, 4, requires_grad=True)
        counter = FlopCounterMode(display=False)
        counter.flop_registry.pop(getattr(torch.ops.feinsum, "contract", None), None)  # as at first
        with counter:
            einsum("bij,bjk->bik", a, b).sum().backward()
        return counter.get_total_flops()

    assert count(fe.contract) == count(torch.einsum) == 3 * 2 * 5 * 2 * 3 * 4


def test_sparse_and_meta_tensors():
    with pytest.raises(ArgumentTypeError, match="must be dense"):
        fe.contract("ij->i", torch.eye(3).to_sparse())
    result = fe.contract("ij->j", torch.empty(2, 3, device="meta"), dtype=torch.float64)
    assert (result.shape, result.dtype, result.is_meta) == ((3,), torch.float64, True)


def test_compile_traces_both_passes(random):
    def loss(einsum, x, w):
        return einsum("...i,ij->...j", x.sin(), w).square().sum() + einsum(w, [0, 0])

    compiled = torch.compile(loss, backend="aot_eager", fullgraph=True, dynamic=True)
    w = random(3, 3, requires_grad=True)
    for x in (random(8, 3), random(9, 3)):
        ours, theirs = compiled(fe.contract, x, w), loss(torch.einsum, x, w)
        assert_close(ours, theirs)
        assert_close(torch.autograd.grad(ours, w), torch.autograd.grad(theirs, w))


FIRST_USE = """
import feinsum as fe, torch
compiled = torch.compile(lambda x: fe.contract("i,i", x, x), backend="eager", fullgraph=True)
assert compiled(torch.ones(3)) == 3
"""


def test_the_first_use_may_be_under_compile():
    subprocess.run([sys.executable, "-c", FIRST_USE], check=True)


def test_the_operator_is_sound():
    import feinsum.runtime.contraction.autograd  # noqa: F401 (registers it)

    operands = [torch.randn(3, 3, requires_grad=True).T]
    arguments = "ij->ij", operands, None, "safe", None, None, True, False, None
    checks = "test_schema", "test_faketensor"
    torch.library.opcheck(torch.ops.feinsum.contract, arguments, test_utils=checks)


@pytest.mark.gpu
def test_mixed_devices_are_refused():
    with pytest.raises(ArgumentError, match="operand 0 is on cpu and operand 1 on cuda:0"):
        fe.contract("i,i", torch.ones(3), torch.ones(3, device="cuda"))
