"""Compositions of PyTorch's transformations give over `contract` what they do over its einsum."""

import itertools
import random
from functools import partial

import pytest

import feinsum as fe
from torch_transforms import EVERY, TRANSFORMS, func, make_fx

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore")
assert_close = torch.testing.assert_close


def compositions():
    """All pairs of the main ones, and a sample of the other pairs and of the triples."""
    sample = random.Random(0).sample
    pairs = list(itertools.product(TRANSFORMS, repeat=2))
    others = [pair for pair in itertools.product(EVERY, repeat=2) if pair not in pairs]
    triples = list(itertools.product(TRANSFORMS, repeat=3))
    chosen = [("jvp",) * 3, ("jvp", "grad", "jvp"), ("jvp", "vmap", "jvp"), ("jacfwd",) * 2]
    chosen += [("compile", "vmap", "grad")]
    return [*zip(EVERY), *pairs, *chosen, *sample(others, 6), *sample(triples, 3)]


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def x(request):
    return torch.tensor([0.5, -0.75], dtype=torch.float64, device=request.param)


def transformed(names, einsum, x):
    def f(y):
        return einsum("ij,j,j->i", torch.stack([y.cos(), y * y]), y, y)

    if {"compile", "dynamo"} & set(names):
        torch.compiler.reset()
    for name in reversed(names):
        f = EVERY[name](f)
    return f(x)


@pytest.mark.parametrize("names", compositions(), ids="-".join)
def test_compositions(names):
    x = torch.tensor([0.5, -0.75], dtype=torch.float64)
    try:
        expected = transformed(names, torch.einsum, x)
    except Exception as error:  # such as for forward_ad within forward_ad
        pytest.skip(f"PyTorch refuses it: {error!s:.60}")
    assert_close(transformed(names, fe.contract, x), expected)


def test_a_backward_pass_is_traced_before_dispatch():
    """The trace of `torch.einsum` is wrong here, so it is compared untraced."""
    x = torch.tensor([0.5, -0.75], dtype=torch.float64)
    expected = transformed(["backward"], torch.einsum, x)
    assert_close(transformed(["pre_dispatch", "backward"], fe.contract, x), expected)


@pytest.mark.gpu
@pytest.mark.parametrize(
    "names",
    ["jvp jvp", "jvp grad", "linearize", "compile grad", "compile forward_ad", "jacobian"],
)
def test_compositions_on_cuda(names):
    """Only a few, since here each einsum that they lead to needs a kernel."""
    x = torch.tensor([0.5, -0.75], dtype=torch.float64, device="cuda")

    def plainly(subscripts, a, y, z):
        return (a * y * z).sum(1)

    assert_close(*(transformed(names.split(), einsum, x) for einsum in (fe.contract, plainly)))


@pytest.mark.parametrize("name", ["grad", "jvp", "vmap", "forward_ad", "jacobian", "hessian"])
def test_a_graph_with_the_operator_can_be_transformed(name, x):
    graph = make_fx(lambda y: fe.contract("i,j->ij", y, y))(x + 1)
    assert "feinsum.contract" in graph.code
    assert_close(EVERY[name](graph)(x), EVERY[name](lambda y: torch.outer(y, y))(x))


@pytest.mark.parametrize("name", ["grad", "vjp", "jvp", "vmap", "forward_ad", "hessian", "compile"])
def test_what_kernels_can_follow_is_not_decomposed(name, forbid):
    forbid("feinsum.runtime.contraction.autograd.decomposed")
    assert transformed([name], fe.contract, torch.tensor([0.5, -0.75])).any()


@pytest.mark.parametrize("name", ["grad", "jvp", "vmap"])
def test_a_transformation_compiles_to_one_graph_for_all_lengths(name, x):
    def f(einsum, y):
        return einsum("i,j,j->i", y, y, y.cos())

    torch.compiler.reset()
    ours = EVERY[name](partial(f, fe.contract))
    graph = torch.compile(lambda y: ours(y), backend="aot_eager", fullgraph=True, dynamic=True)
    for y in (x.repeat(2), x.repeat(3)):
        assert_close(graph(y), EVERY[name](partial(f, torch.einsum))(y))


DECOMPOSED = {
    "diagonals": ("iji,jkk->ki", (2, 3, 2), (3, 2, 2)),
    "broadcast": ("...i,...i,j->...", (2, 1, 3), (2, 1), (4,)),
    "transpose": ("ij->ji", (2, 3)),
    "scalars": (",", (), ()),
    "empty": ("ij,jk", (2, 0), (0, 3)),
    "other letters": ("αβ,βγ,γδ,δε,εζ,ζα", *[(2, 2)] * 6),
}


@pytest.mark.parametrize("case", DECOMPOSED.values(), ids=DECOMPOSED)
@pytest.mark.parametrize(
    "dtypes", ["bool bool", "int8 uint8", "int8 int8", "bfloat16 bfloat16", "int32 complex64"]
)
def test_the_decomposition_keeps_our_rules(case, dtypes):
    subscripts, *shapes = case
    torch.manual_seed(0)
    operands = [
        torch.randint(0, 2 if name == "bool" else 9, shape).to(getattr(torch, name))
        for shape, name in zip(shapes, itertools.cycle(dtypes.split()), strict=False)
    ]
    with torch.autocast("cpu"):
        result = func.functionalize(partial(fe.contract, subscripts))(*operands)
    assert_close(result, fe.contract(subscripts, *operands), rtol=0, atol=0)
    assert result.is_contiguous()
