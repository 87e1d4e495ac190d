import os
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pyopencl as cl
import pytest

from feinsum.backends import devices, discovery, find_device, open_backend, opencl, pocl
from feinsum.errors import BuildError, DeviceError, DeviceMemoryError
from running import H100


def test_memory_round_trip(device):
    backend = open_backend(device)
    first, second, host = backend.allocate(8), backend.allocate(12), np.empty(12, np.uint8)
    backend.write(first, np.arange(8, dtype=np.uint8))
    backend.fill(second, 9)
    assert backend.time(lambda: backend.copy(first, second, 4, target_offset=6)) > 0
    backend.read(second, host)
    assert host.tolist() == [9] * 6 + [0, 1, 2, 3, 9, 9]


def test_a_refused_kernel_carries_the_compilers_words(device):
    with pytest.raises(BuildError, match="nonsense"):
        open_backend(device).compile("nonsense x;")


def test_too_much_memory_is_a_memory_error(device):
    with pytest.raises(DeviceMemoryError):
        open_backend(device).allocate(2**50)


def test_every_device_is_listed_once_and_found_by_its_string():
    assert [find_device(str(device)) for device in devices()] == list(devices())
    assert len(set(map(str, devices()))) == len(devices())
    assert find_device(None) == find_device(devices()[0].name) == devices()[0]


def test_pyopencl_objects_name_a_device_and_are_used_as_they_are(cpu):
    native = open_backend(cpu).queue.device
    context = cl.Context([native])
    queue = cl.CommandQueue(context)
    assert find_device(native) == find_device(context) == find_device(queue) == cpu
    assert open_backend(queue).queue is queue
    assert open_backend(context).context == context


def test_a_missing_device_lists_those_present(cpu):
    with pytest.raises(DeviceError, match=f"no device 'opencl:99'.*{cpu}"):
        find_device("opencl:99")
    with pytest.raises(TypeError, match="not a device"):
        find_device(3)


@pytest.mark.parametrize(
    ("environment", "advice"),
    [({"PATH": ""}, "install binutils"), ({"POCL_DEVICES": "none"}, "pocl")],
)
def test_without_a_usable_cpu_the_message_says_what_to_install(environment, advice):
    if any(device.kind == "gpu" for device in devices()):
        pytest.skip("OpenCL would still have a device")
    if "PATH" in environment and not all("PoCL 3.0-rc2" in one.compiler for one in devices()):
        pytest.skip("only PoCL's wheel looks for its linker there")
    script = "from feinsum.backends import find_device; find_device('cpu')"
    run = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | environment, capture_output=True, text=True
    )
    assert advice in run.stderr


COUNT_PINNED = """
import os
from feinsum.backends import find_device
find_device("cpu")
masks = [os.sched_getaffinity(int(thread)) for thread in os.listdir("/proc/self/task")]
print(len({min(mask) for mask in masks if len(mask) == 1}), os.getenv("POCL_AFFINITY"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("settings", [{}, {"POCL_MAX_PTHREAD_COUNT": "1"}])
def test_threads_are_pinned_only_where_each_core_has_one(cpu, settings):
    cores = os.cpu_count()
    if "pocl" not in cpu.compiler.lower() or not 1 < len(os.sched_getaffinity(0)) == cores:
        pytest.skip("it takes PoCL, and all of several cores")
    environment = {k: v for k, v in os.environ.items() if k not in pocl._THREAD_SETTINGS}
    command = [sys.executable, "-c", COUNT_PINNED]
    printed = subprocess.check_output(command, env=environment | settings, text=True)
    assert printed == f"{0 if settings else cores} None\n"


def test_a_torch_device_means_what_it_does_to_pytorch(cpu, monkeypatch):
    torch = pytest.importorskip("torch")
    assert find_device(torch.device("cpu", 0)) == cpu
    gpus = H100, replace(H100, index=1)
    monkeypatch.setattr(discovery, "_survey", lambda backend: (gpus, ""))
    monkeypatch.setattr(torch.cuda, "is_initialized", lambda: True)
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 1)
    assert find_device(torch.device("cuda", 0)) == gpus[0]
    assert find_device(torch.device("cuda")) == gpus[1]


def platform_of(*names, version="OpenCL 3.0"):
    platform = SimpleNamespace(name="Graphics", version=version)
    traits = {"platform": platform, "compiler_available": True, "type": cl.device_type.GPU}
    platform.get_devices = lambda: [SimpleNamespace(name=name, **traits) for name in names]
    return platform


def test_platforms_of_one_name_are_told_apart_by_their_devices(monkeypatch):
    platforms = [platform_of("Arc", "Arc"), platform_of("Iris"), platform_of("Iris")]
    monkeypatch.setattr(cl, "get_platforms", lambda: platforms)
    listed = opencl._native_devices.__wrapped__()
    assert [native.name for native in listed] == ["Arc", "Arc", "Iris"]


@pytest.mark.parametrize("version", ["OpenCL 2.0 pocl 1.8  Linux", "OpenCL 3.0 PoCL 5.0  Linux"])
def test_pocl_is_known_in_either_spelling(version):
    assert pocl.is_pocl(*platform_of("cpu", version=version).get_devices())


@pytest.mark.parametrize(("version", "lacks"), [("PoCL 3.0-rc2", True), ("PoCL 7.1", False)])
def test_only_the_wheel_of_pocl_needs_a_linker_on_the_path(version, lacks, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert pocl.lacks_linker(*platform_of("cpu", version=version).get_devices()) == lacks


@pytest.mark.parametrize(
    ("given", "flags", "name"),
    [
        ("generic", ["avx2", "avx512f"], "skx"),
        ("generic", ["avx2"], "haswell"),
        ("generic", [], "x86-64"),
        ("znver3", ["avx2", "avx512f"], "skx"),
        ("znver3", ["avx2"], "znver3"),
        ("icelake-server", ["avx2", "avx512f"], "icelake-server"),
    ],
)
def test_a_processor_newer_than_llvm_keeps_its_vector_instructions(given, flags, name):
    assert pocl.cpu_name(given, flags) == name
