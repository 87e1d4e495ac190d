"""Compositions of PyTorch's transformations give over `contract` what they do over its einsum."""

import itertools
import random
from functools import partial

import pytest

import feinsum as fe
from feinsum.errors import ArgumentError

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore")
func, forward_ad, functional = torch.func, torch.autograd.forward_ad, torch.autograd.functional
assert_close = torch.testing.assert_close


def make_fx(function, **options):
    from torch.fx.experimental.proxy_tensor import make_fx

    return make_fx(function, **options)


def direction(x):
    return torch.arange(1, x.numel() + 1, dtype=x.dtype, device=x.device).reshape(x.shape) / 4


def by_vjp(f, x):
    y, pull_back = func.vjp(f, x)
    return pull_back(direction(y) + y)[0]


def by_duals(f, x):
    with forward_ad.dual_level():
        return forward_ad.unpack_dual(f(forward_ad.make_dual(x, direction(x)))).tangent


def by_backward(f, x):
    x = x if x.requires_grad else x.clone().requires_grad_()
    return torch.autograd.grad(f(x).sin().sum(), x, create_graph=True)[0]


def by_jacobian(f, x, **options):
    return functional.jacobian(f, x, vectorize=True, **options)


def compiled(f, backend):
    return torch.compile(lambda x: f(x), backend=backend)


TRANSFORMS = {
    "grad": lambda f: func.grad(lambda x: f(x).sin().sum()),
    "vjp": lambda f: lambda x: by_vjp(f, x),
    "jvp": lambda f: lambda x: func.jvp(f, (x,), (direction(x),))[1],
    "vmap": lambda f: lambda x: func.vmap(f, in_dims=1)(torch.stack([x, x * x], 1)),
    "linearize": lambda f: lambda x: func.linearize(f, x)[1](direction(x)),
    "forward_ad": lambda f: lambda x: by_duals(f, x),
    "compile": partial(compiled, backend="aot_eager"),
}
FURTHER = {
    "dynamo": partial(compiled, backend="eager"),
    "backward": lambda f: lambda x: by_backward(f, x),
    "jacfwd": func.jacfwd,
    "jacrev": func.jacrev,
    "hessian": func.hessian,
    "functionalize": func.functionalize,
    "jacobian": lambda f: partial(by_jacobian, f, create_graph=True),
    "forward_jacobian": lambda f: partial(by_jacobian, f, strategy="forward-mode"),
    "make_fx": lambda f: lambda x: make_fx(lambda y: f(y))(x.detach() + 1)(x),
    "pre_dispatch": lambda f: lambda x: make_fx(lambda y: f(y), pre_dispatch=True)(x + 1)(x),
}
EVERY = TRANSFORMS | FURTHER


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


@pytest.fixture
def triple(x):
    """A kernel that has been called, so that it remembers tensors like `x`."""
    program = fe.program("y[e] = a * x[e]", [fe.array("x", "E"), fe.array("a", ())])
    kernel = fe.compile(program, "cuda" if x.is_cuda else "cpu")
    assert_close(kernel(x=x, a=x[0])[0], x[0] * x)
    assert_close(kernel(x=x, a=x[0], out=(x.clone(),))[0], x[0] * x)
    return kernel


REFUSALS = {
    "forward_ad": "tangent",
    "jvp": "tangent",
    "linearize": "tangent|traced",
    "forward_jacobian": "tangent",
    "grad": "gradient",
    "vmap": "batched",
    "make_fx": "traced",
    "pre_dispatch": "traced",
}


def test_a_kernel_refuses_what_it_would_lose(triple, x):
    uses = [
        lambda y: triple(x=y, a=x[0])[0],
        lambda y: triple(x=x, a=y[0])[0],
        lambda y: triple(x=x, a=x[0], out=(y * 1,))[0],
    ]
    for use in uses:
        for name, cause in REFUSALS.items():
            with pytest.raises(ArgumentError, match=cause):
                EVERY[name](use)(x)
        with pytest.raises(ArgumentError, match="traced"):
            torch.jit.trace(use, (x,))


def test_a_kernel_runs_where_nothing_is_lost(triple, x):
    class Scale(torch.autograd.Function):
        @staticmethod
        def forward(y):
            return triple(x=y, a=x[0])[0]

        @staticmethod
        def setup_context(ctx, inputs, output):
            pass

        @staticmethod
        def jvp(ctx, tangent):
            return 0.5 * tangent

    for name in ("forward_ad", "jvp"):
        assert_close(EVERY[name](Scale.apply)(x), 0.5 * direction(x))
    assert_close(by_duals(lambda y: y * triple(x=x, a=x[0])[0], x), 0.5 * x * direction(x))
    assert_close(EVERY["compile"](lambda y: triple(x=y + 1, a=x[0])[0] - 1)(x), 0.5 * x - 0.5)
