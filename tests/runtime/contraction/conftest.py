import pytest

from feinsum.runtime.contraction import dispatch, offers


@pytest.fixture
def forget():
    """Makes `contract` forget what it has looked up, as a new process would."""
    dispatch.forget()
    yield dispatch.forget
    dispatch.forget()


@pytest.fixture
def forbid(monkeypatch):
    """Makes a function, given by its dotted path, fail the test."""

    def forbid(path):
        monkeypatch.setattr(path, lambda *_, **__: pytest.fail(f"{path} was called"))

    return forbid


@pytest.fixture
def own_kernels(monkeypatch):
    """Gives even small calls their own kernels, where the strided one would serve."""
    monkeypatch.setattr(offers, "_MARGIN", 1e-9)
    monkeypatch.setattr(offers, "_SWEEP_CALLS", 0)
    dispatch.route_for.cache_clear()
    yield
    dispatch.route_for.cache_clear()
