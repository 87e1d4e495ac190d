import loopy as lp
import pytest

from feinsum.backends import open_backend


@pytest.fixture(autouse=True)
def _no_loopy_cache():
    with lp.CacheMode(False):
        yield


@pytest.fixture(scope="session")
def queue(cpu):
    return open_backend(cpu).queue


@pytest.fixture
def run(queue):
    """Execute a translation unit as its users would, and give its outputs by name."""

    def execute(t_unit, on=queue, **arguments):
        copies = {name: value.copy() for name, value in arguments.items()}
        return lp.set_options(t_unit, return_dict=True).executor(on.context)(on, **copies)[1]

    return execute
