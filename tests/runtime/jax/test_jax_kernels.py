"""Compiled and bound kernels under JAX's transformations."""

import contextlib
import importlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError, IndexRangeError

jax = pytest.importorskip("jax")
jnp = jax.numpy

from jax_transforms import TRANSFORMS, assert_close, count_kernels, normal  # noqa: E402

slow = partial(pytest.param, marks=pytest.mark.slow)
NODES = np.array([[0, 1], [1, 2], [2, -1], [3, 0]], "int32")
compiled = cache(fe.compile)


def declared(dtype="float32", **shapes):
    return {name: {"shape": shape, "dtype": dtype} for name, shape in shapes.items()}


ASSEMBLE = fe.program(
    """
    v[e,i] = a * sin(x[nodes[e,i]])
    y[nodes[e,i]] += v[e,i]
    energy = sum((e,i), v[e,i] * v[e,i])
    """,
    arrays=declared(x=("N",), y=("N",), a=()) | declared("int32", nodes=("E", 2)),
    outputs=["y", "energy"],
)


def assemble(x, a, y=0, nodes=NODES):
    v = jnp.where(nodes < 0, 0, a * jnp.sin(x[nodes]))
    return y + jnp.zeros_like(x).at[nodes].add(v), (v * v).sum()


@pytest.fixture
def kernel(platform):
    return compiled(ASSEMBLE, platform)


@pytest.fixture
def bound(platform):
    return _bound(platform)


@cache
def _bound(platform):
    return compiled(ASSEMBLE, platform).bind(nodes=NODES)


_USUAL = ["plain", "grad", "jvp", "vmap", "grad of scan"]


@pytest.mark.parametrize("name", [one if one in _USUAL else slow(one) for one in TRANSFORMS])
def test_transformations(bound, name):
    ours, theirs = map(TRANSFORMS[name], (lambda x, a: tuple(bound(x=x, a=a)), assemble))
    assert_close(
        jax.jit(ours)(normal(5), 0.7 + normal()), jax.jit(theirs)(normal(5), 0.7 + normal())
    )


@pytest.mark.parametrize("name", ["grad", "jvp", "vmap"])
def test_transformations_outside_jit(bound, name):
    ours, theirs = map(TRANSFORMS[name], (lambda x, a: tuple(bound(x=x, a=a)), assemble))
    assert_close(ours(normal(5), normal()), jax.jit(theirs)(normal(5), normal()))


@pytest.mark.parametrize("name", ["grad", slow("jvp"), slow("grad of grad"), slow("jvp of grad")])
def test_complex_values_follow_jaxs_convention(platform, name):
    arrays = declared("complex64", z=(3,)) | declared(r=(3,))
    kernel = compiled(fe.program("w[i] = sin(z[i]) * conj(z[i]) * r[i]", arrays), platform)
    functions = lambda z, r: kernel(z=z, r=r).w, lambda z, r: jnp.sin(z) * z.conj() * r
    ours, theirs = (jax.jit(TRANSFORMS[name](one)) for one in functions)
    arguments = normal(3, dtype="complex64"), normal(3)
    assert_close(ours(*arguments), theirs(*arguments))


def test_a_hessian(platform):
    kernel = compiled(fe.program("s = sum(i, exp(x[i]))", declared(x=(3,))), platform)
    assert_close(
        jax.jit(jax.hessian(lambda x: kernel(x=x).s))(normal(3)), jnp.diag(jnp.exp(normal(3)))
    )


@pytest.fixture
def staged(monkeypatch):
    """Lists the calls that are lowered."""
    from feinsum.runtime.jax import kernels

    staged, stage = [], kernels.stage_kernel
    monkeypatch.setattr(
        kernels, "stage_kernel", lambda call, *rest: staged.append(call) or stage(call, *rest)
    )
    return staged


def test_a_gradient_is_one_kernel_and_that_of_vjp(bound, staged):
    back = lambda x, a, seeds: jax.vjp(lambda x, a: tuple(bound(x=x, a=a)), x, a)[1](seeds)  # noqa: E731
    assert count_kernels(back, normal(5), normal(), (normal(5), normal())) == 1
    assert staged[0].relatives.program == fe.vjp(ASSEMBLE, ["x", "a"])


_LATER = ["jvp", "grad of grad", "vmap of grad", "grad of jvp", "grad of scan"]


@pytest.mark.parametrize("name", ["grad", *map(slow, _LATER)])
def test_a_backward_pass_reads_the_results(platform, staged, name):
    text = "y[i] = sum(j, m[i,j] * x[j])\ns = sum(i, sin(y[i]))"
    kernel = compiled(fe.program(text, declared(m=(2, 2), x=(2,)), ["y", "s"]), platform)
    functions = lambda m, x: kernel(m=m, x=x).s, lambda m, x: jnp.sin((m * x).sum(1)).sum()
    ours, theirs = (jax.jit(TRANSFORMS[name](one)) for one in functions)
    assert_close(ours(normal(2, 2), normal(2)), theirs(normal(2, 2), normal(2)))
    assert ("y_value" in {one for call in staged for one in call.names}) == ("grad" in name)


def test_a_total_that_is_passed(kernel):
    """XLA updates it in place, though not where its old value is read."""
    x = normal(5)

    def twice(x):
        first = kernel(x=x, y=x, a=2, nodes=NODES)
        return first.y, kernel(x=x, y=first.y, a=2, nodes=NODES).y

    expected = assemble(x, 2, x)[0], assemble(x, 2, assemble(x, 2, x)[0])[0]
    assert "output_operand_aliases" in jax.jit(twice).lower(x).as_text()
    assert_close(jax.jit(twice, donate_argnums=0)(x + 0), expected)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["grad", "jvp", "vmap", "grad of vmap"])
def test_transformations_of_a_first_value(bound, name):
    functions = lambda x, y: tuple(bound(x=x, y=y, a=2)), lambda x, y: assemble(x, 2, y)
    ours, theirs = (jax.jit(TRANSFORMS[name](one)) for one in functions)
    assert_close(ours(normal(5), normal(5, seed=1)), theirs(normal(5), normal(5, seed=1)))


def test_a_bound_total_and_scalar_serve_a_whole_batch(bound):
    x, y = normal(3, 5), normal(5)
    started = bound.bind(y=y, a=2)
    ours = jax.jit(jax.vmap(lambda x: tuple(started(x=x))))(x)
    assert_close(ours, jax.jit(jax.vmap(lambda x: assemble(x, 2, y)))(x))


def test_a_bound_array_outlives_a_donation(kernel):
    x = normal(5) + 0
    expected, holder = assemble(x, 2), kernel.bind(x=x, nodes=NODES)
    with contextlib.suppress(jax.errors.JaxRuntimeError):  # JAX copies it, or on CUDA refuses
        jax.jit(lambda x: x + 1, donate_argnums=0)(x).block_until_ready()
    assert_close(tuple(jax.jit(lambda a: holder(a=a))(2)), expected)


@pytest.mark.slow
def test_batches_of_scalars_and_index_arrays(kernel):
    a, nodes = jnp.arange(2), jnp.stack([NODES, NODES[::-1] // 2])
    ours = jax.jit(jax.vmap(lambda a, nodes: tuple(kernel(x=normal(5), a=a, nodes=nodes))))
    assert_close(
        ours(a, nodes), jax.vmap(lambda a, nodes: assemble(normal(5), a, 0, nodes))(a, nodes)
    )


@pytest.mark.slow
@pytest.mark.parametrize("bind", [True, False])
def test_a_deterministic_kernel(platform, bind):
    kernel, nodes = compiled(ASSEMBLE, platform, deterministic=True), {"nodes": NODES}
    kernel, nodes = (kernel.bind(**nodes), {}) if bind else (kernel, nodes)
    functions = lambda x, a: tuple(kernel(x=x, a=a, **nodes)), assemble
    ours, theirs = (jax.jit(TRANSFORMS["grad"](one)) for one in functions)
    assert_close(ours(normal(5), normal()), theirs(normal(5), normal()))


@pytest.mark.slow
def test_the_rows_of_an_einsum_and_its_transpose(platform):
    u, v, m = (
        fe.array("u", ("E", 3), "float32"),
        fe.array("v", ("E", 3), "bfloat16"),
        fe.array("m", (3, 2), "float32"),
    )
    kernel = fe.compile(fe.batched_einsum("ej,ji->ei", [[v, m], [u, m]]), platform)
    v, m = normal(4, 3, dtype="bfloat16"), normal(3, 2)
    product = partial(jnp.matmul, precision="highest")
    functions = lambda u: kernel(u=u, v=v, m=m), lambda u: (product(v, m), product(u, m))
    assert_close(*(jax.jit(one)(normal(4, 3)) for one in functions))
    assert_close(
        *(
            jax.linear_transpose(lambda u, f=f: f(u)[1], normal(4, 3))(normal(4, 2))
            for f in functions
        )
    )


def test_a_direct_call_may_wait_for_callbacks_in_other_threads(bound):
    def steps(x):
        return jax.lax.fori_loop(0, 20, lambda _, x: bound(x=x, a=0.5).y, x)

    jitted, x = jax.jit(steps), normal(5)
    expected = bound(x=jitted(x), a=2)
    with ThreadPoolExecutor(4) as pool:
        for results in pool.map(lambda _: bound(x=jitted(x), a=2), range(8)):
            assert_close(results, expected)


def test_empty_arrays(kernel):
    y, energy = jax.jit(lambda x: kernel(x=x, a=1, nodes=NODES[:0]))(normal(0))
    assert (y.shape, float(energy)) == ((0,), 0)


def test_an_index_past_the_end(kernel, platform):
    call, x = jax.jit(lambda x, nodes: kernel(x=x, a=2, nodes=nodes)), normal(5)
    if platform == "cuda":  # where the next call tells of it
        jax.block_until_ready(call(x, NODES + 2))
    with pytest.raises(jax.errors.JaxRuntimeError, match=r"nodes ha.* past the end of"):
        jax.block_until_ready(call(x, NODES + 2))
    assert_close(tuple(call(x, NODES)), assemble(x, 2))
    if platform == "cpu":
        with pytest.raises(IndexRangeError, match="nodes has the index 5"):
            jax.grad(lambda x: kernel(x=x, a=2, nodes=NODES + 2).energy)(x)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda k, x: k(x=x, a=1), ArgumentTypeError, "nodes is missing"),
        (lambda k, x: k(x=x, a=x, nodes=NODES), ArgumentTypeError, "a must be a number"),
        (lambda k, x: k(x=x, a=x[0] * 1j, nodes=NODES), DtypeError, "a of dtype float32 cannot"),
        (lambda k, x: k(x=x, a=1j, nodes=NODES), DtypeError, "a of dtype float32 cannot"),
        (lambda k, x: k(x=x, a=1, y=x[1:], nodes=NODES), ArgumentError, "N is 5 in x"),
        (lambda k, x: k(x=x > 0, a=1, nodes=NODES), DtypeError, "x must have dtype float32"),
        (lambda k, x: k(x=x, a=1, nodes=NODES, out=(x, x[0])), ArgumentError, "immutable"),
        (lambda k, x: k.bind(x=x), ArgumentError, "x is traced.*pass it with each call"),
        (lambda k, x: k.bind(a=x[0]), ArgumentError, "a is traced"),
        (
            lambda k, x: jax.linear_transpose(lambda x: k(x=x, a=1, nodes=NODES).y, x)(x),
            ArgumentError,
            "not linear in x",
        ),
    ],
)
def test_a_wrong_call_is_refused_as_it_is_traced(kernel, call, error, message):
    with pytest.raises(error, match=message):
        jax.eval_shape(partial(call, kernel), normal(5))


def test_64_bits_are_never_narrowed(platform):
    arrays = declared(x=(3,)) | declared("float64", w=(3,))
    kernel, w = fe.compile(fe.program("y[i] = x[i] * w[i]", arrays), platform), np.ones(3)
    with pytest.raises(
        DtypeError, match="w has dtype float64, which JAX lacks without jax_enable_x64"
    ):
        jax.eval_shape(lambda x: kernel(x=x, w=w), normal(3))
    with pytest.raises(DtypeError, match="y has dtype float64"):
        jax.eval_shape(lambda x: kernel.bind(w=w)(x=x), normal(3))


def test_a_gradient_of_64_bits_is_refused_by_its_inputs_name(platform):
    program = fe.program("y = sum(i, float32(s) * x[i])", declared(x=(3,)) | {"s": ()})
    gradient = jax.grad(lambda s: compiled(program, platform)(x=normal(3), s=s).y)
    with pytest.raises(DtypeError, match=r"^s has dtype float64"):
        jax.eval_shape(gradient, 1.0)


def test_an_older_jax_is_refused(monkeypatch):
    monkeypatch.setattr(jax, "__version_info__", (0, 6, 0))
    with pytest.raises(fe.FeinsumError, match=r"needs JAX 0\.6\.1 or later"):
        importlib.reload(importlib.import_module("feinsum.runtime.jax"))


SEVERAL_DEVICES = """
import jax, numpy as np, pytest, feinsum as fe
jax.config.update("jax_num_cpu_devices", 2)
mesh, rows = jax.sharding.Mesh(jax.devices("cpu"), "i"), jax.sharding.PartitionSpec("i")
x = jax.device_put(np.ones((4, 3), "float32"), jax.NamedSharding(mesh, rows))
norms = lambda x: fe.contract("ij,ij->i", x, x, build="wait")
for one in (norms, jax.shard_map(norms, mesh=mesh, in_specs=rows, out_specs=rows)):
    assert (jax.jit(jax.grad(lambda x: one(x).sum()))(x) == 2).all()
kernel = fe.compile(fe.einsum("ij->i", fe.array("x", ("n", 3), "float32")), "cpu")
sums = lambda x: kernel(x=x)[0]
for one in (sums, jax.shard_map(sums, mesh=mesh, in_specs=rows, out_specs=rows)):
    with pytest.raises(fe.FeinsumError, match="cannot be sharded"):
        jax.jit(one)(x)
"""


@pytest.mark.slow
def test_several_devices():
    subprocess.run([sys.executable, "-c", SEVERAL_DEVICES], check=True)
