import os

import pytest

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def platform(request, monkeypatch):
    """Makes that platform JAX's default, and gives its name, which is also that of our device."""
    jax = pytest.importorskip("jax")
    monkeypatch.setenv("FEINSUM_BUILD", "never")
    jax.config.update("jax_disable_most_optimizations", request.param == "cpu")  # which are slow
    with jax.default_device(jax.devices(request.param)[0]):
        yield request.param
    jax.config.update("jax_disable_most_optimizations", False)


@pytest.fixture
def x64():
    jax = pytest.importorskip("jax")
    before = jax.config.jax_enable_x64
    jax.config.update("jax_enable_x64", True)
    yield
    jax.config.update("jax_enable_x64", before)
