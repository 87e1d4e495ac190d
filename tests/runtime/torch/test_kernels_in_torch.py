"""Compiled and bound kernels under PyTorch's autograd, transformations and compilers."""

import gc
import io
import itertools
import random
import weakref

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import ArgumentError
from feinsum.runtime.relatives import Relatives
from feinsum.runtime.torch import keys
from torch_transforms import EVERY, TRANSFORMS, direction, make_fx

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings("ignore")
assert_close = torch.testing.assert_close

SCALED = fe.program("y[e] = a * w[e] * x[e]**2", {"x": ("E",), "w": ("E",), "a": ()})
ASSEMBLY = fe.program(
    """
    u[e,i] = x[nodes[e,i]]
    y[nodes[e,i]] += sum(j, K[i,j] * u[e,j])
    energy = sum((e,i), u[e,i]**2)
    first[e] = nodes[e,0]
    """,
    {"x": ("N",), "y": ("N",), "K": (2, 2), "nodes": {"shape": ("E", 2), "dtype": "int64"}},
)


@pytest.fixture(scope="module", params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def place(request):
    return request.param


@pytest.fixture
def x(place):
    torch.compiler.reset()
    return torch.tensor([0.5, -0.75], dtype=torch.float64, device=place)


@pytest.fixture(scope="module")
def scaled(place):
    """It is shared, and so are the kernels of its derivatives. It remembers plain calls."""
    w = torch.tensor([1.0, 2.0], dtype=torch.float64, device=place)
    kernel = fe.compile(SCALED, place).bind(w=w)
    assert_close(kernel(x=w, a=1).y, w**3)
    return kernel


def plainly(x, a):
    return a * x.new_tensor([1, 2]) * x**2


def check_composition(names, ours, theirs, x):
    if names[-1] == "linearize" and names[0] in ("grad", "vjp", "backward", "jacrev", "hessian"):
        pytest.skip("PyTorch reads uninitialised memory")
    for name in reversed(names):
        ours, theirs = EVERY[name](ours), EVERY[name](theirs)
    try:
        expected = theirs(x)
    except Exception as error:
        pytest.skip(f"PyTorch refuses it: {error!s:.60}")
    torch.compiler.reset()
    assert_close(ours(x), expected)


_FOLLOWED = [name for name in EVERY if name != "functionalize"]
_USUAL = ["grad", "vmap", "forward_ad", "jacobian", "make_fx", "pre_dispatch", "compile", "jvp jvp"]
_PAIRS = [
    *itertools.product([*TRANSFORMS, "backward"], repeat=2),
    *random.Random(0).sample(list(itertools.product(_FOLLOWED, repeat=2)), 20),
]
_FURTHER = sorted({*_FOLLOWED, *map(" ".join, _PAIRS)} - {*_USUAL})


@pytest.mark.parametrize(
    "names", [*_USUAL, *(pytest.param(names, marks=pytest.mark.slow) for names in _FURTHER)]
)
def test_compositions(names, scaled, x):
    check_composition(names.split(), lambda y: scaled(x=y, a=3).y, lambda y: plainly(y, 3), x)


@pytest.mark.parametrize("name", ["grad", "forward_ad", "vmap", "compile"])
def test_a_scalar_is_followed_in_any_dtype(name, scaled, x):
    check_composition(
        [name], lambda y: scaled(x=x, a=y[0].float()).y, lambda y: plainly(x, y[0].float()), x
    )


@pytest.mark.parametrize(
    "name", ["backward", "make_fx", pytest.param("compile", marks=pytest.mark.slow)]
)
def test_out_is_followed(name, scaled, x):
    def ours(y):
        out = torch.empty_like(y)
        assert scaled(x=y, a=3, out=(out,)).y is out
        return out

    check_composition([name], ours, lambda y: plainly(y, 3), x)
    with pytest.raises(ArgumentError, match="the result's shape and dtype"):
        scaled(x=x.requires_grad_(), a=3, out=(x.float(),))


@pytest.fixture(scope="module")
def assemble(place):
    nodes = torch.tensor([[0, 1], [1, 2], [2, -1]], device=place)
    return fe.compile(ASSEMBLY, place).bind(nodes=nodes)


def _assembly_inputs(place):
    torch.manual_seed(0)
    options = {"dtype": torch.float64, "device": place, "requires_grad": True}
    return [torch.randn(shape, **options) for shape in (3, (2, 2), 3)]


@pytest.mark.slow
def test_gathers_totals_and_integers_to_second_order(assemble, place):
    def f(x, k, y):
        result = assemble(x=x, K=k, y=y)
        assert not result.first.requires_grad
        return result.y * result.energy

    inputs, options = _assembly_inputs(place), {"fast_mode": True, "nondet_tol": 1e-12}
    assert torch.autograd.gradcheck(f, inputs, check_forward_ad=True, **options)
    assert torch.autograd.gradgradcheck(f, inputs, **options)


@pytest.mark.slow
def test_one_first_value_serves_a_batch(assemble, place):
    _, k, y = (one.detach() for one in _assembly_inputs(place))
    batch = torch.stack([y, y * y])
    expected = torch.stack([assemble(x=one, K=k, y=y).y for one in batch])
    assert_close(torch.vmap(lambda x: assemble(x=x, K=k, y=y).y)(batch), expected)
    bound = assemble.bind(y=y)
    assert_close(torch.vmap(lambda x: bound(x=x, K=k).y)(batch), expected)


def test_a_linear_kernel_saves_no_state_and_remembers_its_size(place):
    arrays = {"x": ("N",), "at": {"shape": ("E",), "dtype": "int64"}}
    gather = fe.compile(fe.program("y[e] = x[at[e]]", arrays), place)
    at = torch.tensor([1, 1, -1], device=place)
    for call in (
        gather,
        torch.compile(lambda **x: gather(**x), backend="aot_eager", fullgraph=True, dynamic=True),
    ):
        for length in (4, 5):
            x = torch.ones(length, dtype=torch.float64, device=place, requires_grad=True)
            state = x * 1
            (y,), gone = call(x=state, at=at), weakref.ref(state)
            del state
            assert gone() is None
            assert torch.autograd.grad(y.sum(), x)[0].tolist() == [0, 2, 0, 0, 0][:length]


def test_a_backward_pass_reads_the_results(place):
    arrays = {"x": ("E",), "y": ("N",), "at": {"shape": ("E",), "dtype": "int64"}}
    program = fe.program("y[at[e]] += x[e]; loss = sum(n, y[n]**2)", arrays)
    x = torch.tensor([1.0, 2, 4], dtype=torch.float64, device=place, requires_grad=True)
    kernel = fe.compile(program, place).bind(at=x.new_tensor([0, 1, 1]).long(), y=x.new_ones(2))
    assert torch.autograd.grad(kernel(x=x).loss, x)[0].tolist() == [4, 14, 14]
    assert "x" not in Relatives.of(kernel).backward(("x",), ("loss",)).relatives.needed


def test_a_complex_einsum(place):
    a, b = fe.array("a", "n", "complex128"), fe.array("b", "n")
    kernel = fe.compile(fe.einsum("i,i->i", a, b), place)
    inputs = [
        torch.randn(3, dtype=d, device=place, requires_grad=True)
        for d in (torch.cdouble, torch.double)
    ]
    assert torch.autograd.gradcheck(lambda a, b: kernel(a=a, b=b), inputs)


def test_a_bound_array_has_no_derivative(scaled, x):
    weight = torch.nn.Parameter(x)
    for name in ("x", "a"):
        with pytest.raises(ArgumentError, match=f"{name} requires a gradient, but .* is bound"):
            scaled.bind(**{name: weight if name == "x" else weight[0]})
    for name in ("grad", "forward_ad", "vmap"):
        with pytest.raises(ArgumentError, match="what is bound cannot be followed"):
            EVERY[name](lambda y: scaled.bind(x=y)(a=1).y)(x)
    with torch.no_grad():
        bound = scaled.bind(x=weight)
        assert_close(bound(a=1).y, plainly(x, 1))
    late = scaled.bind(x=x)
    assert_close(late(a=1).y, plainly(x, 1))
    x.requires_grad_()
    for kernel, a in itertools.product((bound, late), (1, weight[0])):
        with pytest.raises(ArgumentError, match="x is bound, so it gets no gradient"):
            kernel(a=a)


def test_a_scalar_may_change_before_the_backward_pass(scaled, x):
    a = np.array(3.0)
    y = scaled(x=x.requires_grad_(), a=a).y
    a[...] = 5
    assert_close(*(torch.autograd.grad(one.sum(), x) for one in (y, plainly(x, 3))))


def test_what_cannot_be_followed_is_refused(scaled, x):
    with pytest.raises(ArgumentError, match="functionalize cannot follow"):
        EVERY["functionalize"](lambda y: scaled(x=y, a=3).y)(x)
    x.requires_grad_()
    with pytest.raises(fe.FeinsumError, match="a is missing"):
        scaled(x=x)
    with pytest.raises(fe.FeinsumError, match="x must have dtype float64"):
        scaled(x=x.float(), a=1)
    with pytest.raises(fe.FeinsumError, match=r"x must have shape \(E\)"):
        scaled(x=x[None], a=1)
    with pytest.raises(fe.FeinsumError, match="E is 2 in w"):
        scaled(x=x[:1], a=1)


def test_an_export_needs_nothing_of_this_process(scaled, x, monkeypatch):
    class Model(torch.nn.Module):
        def forward(self, y):
            return scaled(x=y, a=3).y

    torch.export.save(torch.export.export(Model(), (x + 1,), strict=False), file := io.BytesIO())
    strict = torch.export.export(Model(), (x + 1,), strict=True).module()
    assert_close(strict(x), plainly(x, 3))
    for token in list(keys.BY_TOKEN):
        monkeypatch.delitem(keys.BY_TOKEN, token, raising=False)
    keys._from_portable_key.cache_clear()
    file.seek(0)
    assert_close(torch.export.load(file).module()(x), plainly(x, 3))
    with pytest.raises(ArgumentError, match="a kernel of another process"):
        strict(x)


def test_symbolic_lengths_and_meta_tensors(place, x):
    kernel = fe.compile(SCALED, place)
    graph = make_fx(lambda y: kernel(x=y, w=y, a=2).y, tracing_mode="symbolic")(x.repeat(2))
    assert_close(graph(x), 2 * x**3)
    (y,) = kernel(x=x.to("meta"), w=x.to("meta"), a=2)
    assert (y.shape, y.dtype, y.is_meta) == (x.shape, x.dtype, True)


def test_a_graph_keeps_its_kernel(scaled, x):
    kernels = [scaled.bind(a=3)]
    graph = make_fx(lambda y: kernels[0](x=y).y)(x + 1)
    script = torch.jit.trace(lambda y: kernels[0](x=y).y, (x + 1,))
    kernels.clear()
    gc.collect()
    assert_close([graph(x), script(x)], [plainly(x, 3)] * 2)


@pytest.mark.slow
def test_a_new_scalar_compiles_nothing(scaled, x):
    compiled = torch.compile(lambda y, a: scaled(x=y, a=a).y, backend="aot_eager", fullgraph=True)
    with torch._dynamo.config.patch(recompile_limit=2):
        for a in (0.1, 0.2, 0.3, 0.4):
            assert_close(compiled(x, a), plainly(x, a), rtol=1e-14, atol=0)


def test_a_kernel_runs_in_a_function_of_the_users(scaled, x):
    class Scale(torch.autograd.Function):
        @staticmethod
        def forward(y):
            return scaled(x=y, a=3).y

        @staticmethod
        def setup_context(ctx, inputs, output):
            pass

        @staticmethod
        def jvp(ctx, tangent):
            return 0.5 * tangent

    for name in ("forward_ad", "jvp"):
        assert_close(EVERY[name](Scale.apply)(x), 0.5 * direction(x))


@pytest.mark.gpu
def test_a_step_is_captured_with_its_scalars_on_the_gpu():
    x, w, a = (torch.rand(n, dtype=torch.float64, device="cuda") for n in (5, 5, ()))
    kernel, graph = fe.compile(SCALED, "cuda").bind(w=w), torch.cuda.CUDAGraph()

    def step():
        gain = a.detach().requires_grad_()
        return torch.autograd.grad(kernel(x=x, a=gain).y.square().sum(), gain)[0]

    step()
    with torch.cuda.graph(graph):
        found = step()
    a += 1
    graph.replay()
    assert_close(found, 2 * a * (w * x**2).square().sum())
