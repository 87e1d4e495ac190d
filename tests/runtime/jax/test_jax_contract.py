"""`contract` under JAX's transformations."""

from functools import partial

import numpy as np
import pytest

import feinsum as fe
from feinsum.errors import ArgumentError, ArgumentTypeError, DtypeError, ExpressionError

jax = pytest.importorskip("jax")
jnp = jax.numpy

from jax_transforms import TRANSFORMS, assert_close, count_kernels, normal  # noqa: E402

pytestmark = pytest.mark.usefixtures("platform")
exact = partial(jnp.einsum, precision="highest")
slow = partial(pytest.param, marks=pytest.mark.slow)


_USUAL = ["plain", "grad", "jvp", "vmap", "jvp of grad", "grad of vmap"]


@pytest.mark.parametrize("name", [one if one in _USUAL else slow(one) for one in TRANSFORMS])
def test_transformations(name):
    a, b = normal(3, 3, 2, dtype="complex64"), normal(2, 4, 1)
    ours, theirs = (TRANSFORMS[name](partial(f, "iij,jkl->ki")) for f in (fe.contract, exact))
    assert_close(jax.jit(ours)(a, b), jax.jit(theirs)(a, b))


@pytest.mark.parametrize(
    ("subscripts", "shapes"),
    [
        ("...j,...j", [(2, 1, 3), (4, 3)]),
        ("ij,ij->j", [(1, 3), (2, 3)]),
        ("ij,jk,kl,->li", [(2, 3), (3, 4), (4, 2), ()]),
        ("iji", [(2, 3, 2)]),
        ("iji->ji", [(2, 3, 2)]),
        ("ij,jk", [(2, 0), (0, 3)]),
    ],
)
def test_gradients_of_each_kind_of_einsum(subscripts, shapes):
    def both(einsum):
        loss = lambda arrays: jnp.sin(einsum(subscripts, *arrays)).sum()  # noqa: E731
        return jax.jit(jax.value_and_grad(loss))([normal(*shape) for shape in shapes])

    assert_close(both(fe.contract), both(exact))


def test_transformations_outside_jit():
    a, b = normal(2, 3), np.asarray(normal(3, 4))
    ours, theirs = (TRANSFORMS["grad"](partial(f, "ij,jk")) for f in (fe.contract, exact))
    assert_close(ours(a, b), jax.jit(theirs)(a, b))


def test_jax_itself_computes_a_direct_call(monkeypatch):
    monkeypatch.setattr("feinsum.runtime.contraction.dispatch.Borrowed", None)
    a = normal(2, 3)
    assert_close(fe.contract("ij,kj,", a, a, 2), exact("ij,kj", a, 2 * a))


def test_without_jit_at_all():
    a = normal(2, 3)
    with jax.disable_jit():
        assert_close(jax.grad(lambda a: fe.contract("ij,ij", a, a))(a), 2 * a)


@pytest.mark.parametrize("options", [{"build": "wait"}, slow({"library": False})], ids=str)
def test_kernels_are_waited_for_on_request(options):
    a, b = normal(5, 3), normal(3, 3, dtype="float16")
    ours, theirs = (
        jax.value_and_grad(lambda a, b, f=f: jnp.sin(f("ej,ij->ei", a, b)).sum())
        for f in (partial(fe.contract, **options), exact)
    )
    assert count_kernels(ours, a, b) == 2
    assert_close(jax.jit(ours)(a, b), jax.jit(theirs)(a, b))


@pytest.mark.slow
@pytest.mark.parametrize("dtype", ["bfloat16", "complex64"])
def test_a_chain_and_its_gradients_as_kernels(dtype):
    a, b = normal(5, 3, dtype=dtype), normal(3, 3, dtype=dtype)
    ours, theirs = (
        TRANSFORMS["grad"](lambda a, b, f=f: f("ej,jk,ki->ei", a, b, b))
        for f in (partial(fe.contract, build="wait"), exact)
    )
    assert count_kernels(ours, a, b) == 4
    assert_close(jax.jit(ours)(a, b), theirs(a, b), 3e-2 if dtype == "bfloat16" else 1e-4)


def test_a_kernel_that_is_ready_is_used_if_it_is_worth_a_callback():
    large = jax.ShapeDtypeStruct((2**24, 2), "float32"), normal(2)
    usual, waiting = (partial(fe.contract, "ej,j->e", build=one) for one in (None, "wait"))
    assert count_kernels(partial(usual), *large) == 0
    for arguments, count in [(large, 1), ((normal(200, 2), normal(2)), 0)]:
        assert count_kernels(waiting, *arguments) == 1
        assert count_kernels(partial(usual), *arguments) == count


def test_what_a_program_computes_is_recorded(tmp_path, monkeypatch):
    from feinsum.expr.spec import load_specs
    from feinsum.runtime.contraction.recording import recorder_for

    monkeypatch.setenv("FEINSUM_RECORD", str(path := tmp_path / "specs.yaml"))
    jax.jit(jax.vmap(partial(fe.contract, "j,j"))).lower(normal(200, 3), normal(200, 3))
    recorder_for(path).write()
    (spec,) = load_specs(path)
    assert fe.is_isomorphic(
        spec.expr, fe.einsum("ej,ej->e", *(fe.array(n, ("E", 3), "float32") for n in "ab"))
    )


@pytest.mark.parametrize(
    ("operands", "expected"),
    [
        ((np.ones(3000, "float16"),) * 2, np.float16(3000)),
        ((np.full(3, 100, "int8"),) * 2, np.int8(48)),
        ((np.ones(256, bool),) * 2, np.True_),
        ((np.ones(2, "int32"), np.ones(2, "float16")), np.float32(2)),
        ((np.ones(2, "uint8"), np.ones(2, "int8")), np.int16(2)),
    ],
)
def test_dtypes_are_numpys_within_32_bits(operands, expected):
    for subscripts, scale in [("i,i", ()), ("i,i,j->", (np.ones(1, bool),))]:
        result = jax.jit(partial(fe.contract, subscripts))(*operands, *scale)
        assert_close(result, expected, 0)


def test_pythons_float_is_as_wide_as_jax_allows():
    dot = partial(fe.contract, "i,i", preferred_element_type=float)
    assert jax.eval_shape(dot, normal(3), normal(3)).dtype == np.float32


def test_a_number_is_not_weak(x64):
    scale = partial(fe.contract, ",i->i")
    result = jax.jit(scale)(2.0, normal(3))
    assert_close(result, scale(2.0, normal(3)))
    assert (result.dtype, result.weak_type) == (np.float64, False)


@pytest.mark.parametrize("wrap", [jax.jit, lambda f: f], ids=["jit", "direct"])
@pytest.mark.parametrize(("given", "preferred"), [("bfloat16", "float32"), ("float32", "bfloat16")])
def test_preferred_element_type(wrap, given, preferred):
    a = jnp.asarray([257, -256] if given == "float32" else [256, 1], given)
    result = wrap(partial(fe.contract, "i,i", preferred_element_type=preferred))(
        a, jnp.ones_like(a)
    )
    assert (result.dtype, float(result)) == (preferred, 1 if given == "float32" else 257)


@pytest.mark.parametrize(
    ("precision", "lowered"),
    [
        (None, "HIGHEST"),
        ("float32", "HIGHEST"),
        ("tensorfloat32", "HIGH"),
        (jax.lax.Precision.DEFAULT, "HIGH"),
        ((jax.lax.Precision.HIGH, "highest"), "HIGHEST"),
        (jax.lax.DotAlgorithmPreset.F32_F32_F32, "HIGHEST"),
    ],
    ids=str,
)
def test_precision_says_whether_tf32_is_allowed(precision, lowered):
    product = jax.jit(partial(fe.contract, "ij,jk", precision=precision))
    assert f"precision = [{lowered}, {lowered}]" in product.lower(*[normal(3, 3)] * 2).as_text()


def test_other_arrays_take_jaxs_keywords():
    a = np.ones(3, "float32")
    result = fe.contract("i,i", a, a, precision="highest", preferred_element_type=jnp.float64)
    assert (type(result), result) == (np.float64, 3)


def test_it_can_stand_in_for_jaxs_einsum(monkeypatch):
    monkeypatch.setattr(jnp, "einsum", fe.contract)
    assert float(jax.jit(lambda a: jnp.einsum(a, ["row"], a, ["row"]))(jnp.ones(3))) == 3


def test_an_export_has_jaxs_own_operators():
    pytest.importorskip("jax.export")  # which older releases do not import themselves
    product = jax.jit(partial(fe.contract, "ej,j", build="wait"))
    for shape in (jax.export.symbolic_shape("n, 3"), (4, 3)):
        exported = jax.export.export(product)(jax.ShapeDtypeStruct(shape, "float32"), normal(3))
        assert_close(exported.call(normal(4, 3), normal(3)), exact("ej,j", normal(4, 3), normal(3)))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: fe.contract("i,i", x, x[1:]), ExpressionError, "3 in 'operand 0' but 2"),
        (lambda x: fe.contract("i", x, out=x), ArgumentError, "immutable"),
        (lambda x: fe.contract("i,i", x, x, dtype="float64"), DtypeError, "jax_enable_x64"),
        (lambda x: fe.contract("i,i", x, x, dtype="float16"), DtypeError, "cannot be cast"),
        (lambda x: fe.contract("i,i", x, x, build="soon"), ArgumentError, "build must be"),
        (lambda x: fe.contract("i,i", x, x, precision="most"), ArgumentError, "precision must be"),
        (lambda x: fe.contract("i,", x, 2**40), OverflowError, None),
        (lambda x: fe.contract("i,", x, None), ArgumentTypeError, "operand 1 must be"),
        (lambda x: fe.contract("i", x.astype("float8_e5m2")), DtypeError, "is not one of"),
        (
            lambda x: fe.contract("i", x, dtype="float32", preferred_element_type="float32"),
            ArgumentError,
            "not both",
        ),
    ],
)
def test_a_wrong_call_is_refused_as_it_is_traced(call, error, message):
    with pytest.raises(error, match=message):
        jax.eval_shape(call, normal(3))
