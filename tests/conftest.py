import gc
from dataclasses import replace

import loopy as lp
import pytest

from feinsum.backends import devices, find_device
from feinsum.bridge.drafts import translation_unit
from feinsum.codegen import emit
from feinsum.device import Feature
from feinsum.store import location
from running import H100, IS_THOROUGH

gc.set_threshold(50_000, 20, 20)  # the collector otherwise takes a tenth of loopy's time


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not any(d.backend == "cuda" for d in devices()):
        pytest.skip("no CUDA device")
    if item.get_closest_marker("slow") and not IS_THOROUGH:
        pytest.skip("it is slow: set FEINSUM_TEST_ALL=1")


@pytest.fixture(scope="session", autouse=True)
def _nothing_shipped(tmp_path_factory):
    """For this process and its children, so that no test depends on what happens to be tuned."""
    absent = tmp_path_factory.getbasetemp() / "nothing-shipped.db"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(location, "SHIPPED_DATABASE", absent)
        patch.setenv("FEINSUM_SHIPPED_DB", str(absent))
        yield


@pytest.fixture(autouse=True)
def _private_database_and_cache(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("FEINSUM_LOCKS", str(tmp_path_factory.getbasetemp()))  # one for each process
    monkeypatch.setenv("FEINSUM_BUILD", "wait")  # so that kernels run, and no builder starts
    monkeypatch.setenv("FEINSUM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("FEINSUM_DB", str(tmp_path / "default" / "feinsum.db"))


@pytest.fixture
def checked_by_loopy(monkeypatch):
    """Each kernel also takes loopy's whole pipeline and checks, and must come out the same."""
    generate = emit.generate

    def generate_twice(kernel):
        generated = generate(kernel)
        with lp.CacheMode(False):
            assert (
                generated.source
                == lp.generate_code_v2(translation_unit(kernel)).device_code() + "\n"
            )
        return generated

    monkeypatch.setattr(emit, "generate", generate_twice)


@pytest.fixture(autouse=IS_THOROUGH)
def _every_kernel_checked(checked_by_loopy):
    pass


@pytest.fixture(scope="session")
def cpu():
    return find_device("cpu")


@pytest.fixture(scope="session")
def cuda():
    return find_device("cuda")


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


@pytest.fixture
def gpu_like(device, monkeypatch):
    """A device that takes GPU schedules, with one unit so that each block visits several tiles.

    A CPU gets an H100's features, and runs the portable definitions of the intrinsics.
    """
    if device.kind == "cpu":
        # PoCL's optimiser is slow on warps and barriers, and drops some guards between them.
        monkeypatch.setenv("PYOPENCL_BUILD_OPTIONS", "-cl-opt-disable")
        limits = replace(H100.limits, arguments=device.limits.arguments)
        device = replace(device, limits=limits, features=H100.features)
    return replace(device, limits=replace(device.limits, units=1))


@pytest.fixture
def hopper(gpu_like):
    if Feature.WARPGROUPS not in gpu_like.features:
        pytest.skip("no wgmma")
    return gpu_like
