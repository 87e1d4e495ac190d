import pytest

from feinsum.backends import devices, find_device


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not any(d.backend == "cuda" for d in devices()):
        pytest.skip("no CUDA device")


@pytest.fixture(autouse=True)
def _private_database(tmp_path, monkeypatch):
    monkeypatch.setenv("FEINSUM_DB", str(tmp_path / "default" / "feinsum.db"))


@pytest.fixture(scope="session")
def cpu():
    return find_device("cpu")


@pytest.fixture(
    params=[
        "cpu",
        pytest.param("cuda", marks=pytest.mark.gpu),
        pytest.param("opencl", marks=pytest.mark.gpu),
    ]
)
def device(request):
    found = find_device(request.param)
    if request.param == "opencl" and found.kind != "gpu":
        pytest.skip("no OpenCL GPU")
    return found
