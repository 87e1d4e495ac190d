"""JAX's transformations, each of which turns a function of two arrays into one to compare."""

import jax
import jax.numpy as jnp
import numpy as np


def normal(*shape, dtype="float32", seed=0):
    real, imaginary = np.random.default_rng([seed, *shape]).normal(size=(2, *shape))
    return jnp.asarray(real + 1j * imaginary if "complex" in dtype else real, dtype)


def assert_close(actual, expected, tolerance=1e-4):
    assert jax.tree.structure(actual) == jax.tree.structure(expected)
    for ours, theirs in zip(jax.tree.leaves(actual), jax.tree.leaves(expected), strict=True):
        assert isinstance(ours, jax.Array)
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        ours, theirs = np.asarray(ours).astype(complex), np.asarray(theirs).astype(complex)
        np.testing.assert_allclose(ours, theirs, atol=tolerance * np.abs(theirs).max(initial=1))


def count_kernels(function, *arguments):
    return jax.jit(function).lower(*arguments).as_text().count("@xla_buffer_python")


def _loss(f):
    return lambda a, b: sum(jnp.abs(leaf + 3).sum() for leaf in jax.tree.leaves(f(a, b)))


def _grad(f):
    return jax.grad(_loss(f), (0, 1))


def _jvp(f):
    return lambda a, b: jax.jvp(f, (a, b), (a * a, b + 1))


def _vmap(f):
    return lambda a, b: jax.vmap(f, (-1, None))(jnp.stack([a, 2 * a, -a], -1), b)


def _scan(f):
    def step(b, scale):
        loss = _loss(f)(b[0] * scale, b[1])
        return (b[0] + 1 / loss, b[1]), loss

    return lambda a, b: jax.lax.scan(step, (a, b), jnp.asarray([0.5, -1], a.dtype))


TRANSFORMS = {
    "plain": lambda f: f,
    "grad": _grad,
    "jvp": _jvp,
    "vmap": _vmap,
    "grad of scan": lambda f: _grad(_scan(f)),
    "grad of checkpoint": lambda f: _grad(jax.checkpoint(f)),
    "grad of jit": lambda f: _grad(jax.jit(f)),
    "jvp of grad": lambda f: _jvp(_grad(f)),
    "grad of grad": lambda f: _grad(_grad(f)),
    "grad of jvp": lambda f: _grad(_jvp(f)),
    "jvp of jvp": lambda f: _jvp(_jvp(f)),
    "vmap of grad": lambda f: _vmap(_grad(f)),
    "grad of vmap": lambda f: _grad(_vmap(f)),
    "vmap of vmap": lambda f: _vmap(_vmap(f)),
    "grad of grad of grad": lambda f: _grad(_grad(_grad(f))),
}
