import pytest

from feinsum.runtime.contraction.catalogue import open_catalogue
from feinsum.runtime.contraction.dispatch import route_for


@pytest.fixture
def forget():
    """Makes `contract` forget what it has looked up, as a new process would."""

    def forget():
        route_for.cache_clear()
        open_catalogue.cache_clear()

    forget()
    yield forget
    forget()


@pytest.fixture
def forbid(monkeypatch):
    """Makes a function, given by its dotted path, fail the test."""

    def forbid(path):
        monkeypatch.setattr(path, lambda *_, **__: pytest.fail(f"{path} was called"))

    return forbid
