"""Hardware, drivers and systems that the tests do not run on, by stand-ins."""

import ctypes
import os
import subprocess
import sys
import threading
from dataclasses import asdict, replace
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

import feinsum as fe
from commands import output
from feinsum.backends import cuda_driver, discovery, hardware, open_backend, opencl
from feinsum.canonical import canonical_form
from feinsum.device import Feature
from feinsum.errors import BuildError
from feinsum.kernels import probes
from feinsum.recipe import Allowances
from feinsum.runtime.lookup import runnable_records
from feinsum.tuning.workers import ceilings
from feinsum.tuning.workers.locks import hardware_name
from running import H100, default_point, make_einsum
from stored import GRADIENT, store
from tuning_runs import store_ceilings

OUR_CUDA_MODULES = [
    f"feinsum.backends.{name}"
    for name in ("cuda", "cuda_constants", "cuda_faults", "cuda_launch", "cublas")
]


def properties_of(name="NVIDIA H100 80GB HBM3", capability=90, ratio=2):
    return {
        **asdict(H100.limits),
        "name": name,
        "major": capability // 10,
        "minor": capability % 10,
        "float32_to_float64_ratio": ratio,
        "is_integrated": 0,
        "driver": 13000,
    }


@pytest.fixture
def cupy(monkeypatch):
    """A CuPy with one H100. Our modules that use it are imported anew, and then forgotten."""
    fake = MagicMock()
    runtime, nvrtc = fake.cuda.runtime, fake.cuda.nvrtc
    runtime.is_hip = False
    runtime.getDeviceCount.return_value = 1
    runtime.getDeviceProperties.return_value = {"pciDomainID": 0, "pciBusID": 7, "pciDeviceID": 0}
    fake.properties.return_value = properties_of()
    monkeypatch.setattr(cuda_driver, "properties", fake.properties)
    nvrtc.getVersion.return_value = 13, 0
    nvrtc.getSupportedArchs.return_value = [80, 86, 90, 100]
    fake.cuda.cublas.__file__ = None  # this process, which stands for a module without cuBLAS
    for name, module in {"cupy": fake, "cupy.cuda": fake.cuda, "cuda": fake.nvidia}.items():
        monkeypatch.setitem(sys.modules, name, module)
    for name in OUR_CUDA_MODULES:
        monkeypatch.setitem(sys.modules, name, None)  # so that undoing restores the real one
        del sys.modules[name]
        monkeypatch.setattr(name, None, raising=False)
    return fake


def card(cupy, *description):
    cupy.properties.return_value = properties_of(*description)
    [device] = import_module("feinsum.backends.cuda").list_devices()
    return device


def test_nvrtc_compiles_side_by_side_and_keeps_the_order(cupy, monkeypatch):
    backend, nvrtc = import_module("feinsum.backends.cuda").CudaBackend(H100), cupy.cuda.nvrtc
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    both_begun = threading.Barrier(2, timeout=60)

    def compile_program(source, options):
        both_begun.wait()
        if source == "wrong":
            raise nvrtc.NVRTCError

    nvrtc.NVRTCError = type("NVRTCError", (RuntimeError,), {})
    nvrtc.createProgram = lambda source, *_: source
    nvrtc.compileProgram, nvrtc.getCUBIN = compile_program, str.encode
    assert backend.compile_all(["a", "b", "c", "d"]) == [b"a", b"b", b"c", b"d"]
    with pytest.raises(BuildError, match="NVRTC refused"):
        backend.compile_all(["a", "wrong"])
    monkeypatch.setattr("concurrent.futures.thread._shutdown", True)  # as while Python exits
    nvrtc.compileProgram = lambda source, options: None
    assert backend.compile_all(["a", "b"]) == [b"a", b"b"]


def test_rocms_cupy_is_passed_over(cupy, cpu, monkeypatch):
    cupy.cuda.runtime.is_hip = True
    monkeypatch.setattr(discovery, "_survey", discovery._survey.__wrapped__)
    assert cpu in fe.devices()
    assert {device.backend for device in fe.devices()} == {"opencl"}
    with pytest.raises(fe.FeinsumError, match=r"ROCm.*OpenCL"):
        discovery.find_device("cuda")


def opener(libraries):
    """Stands in for `ctypes.CDLL`."""

    def open_library(name, mode=0):
        if name not in libraries:
            raise OSError(name)
        return libraries[name]

    return open_library


def test_the_cublas_that_is_loaded_needs_no_cupy(cupy, monkeypatch):
    backend, opened = import_module("feinsum.backends.cuda").CudaBackend(H100), []
    monkeypatch.setitem(sys.modules, "cupy.cuda", None)
    monkeypatch.setattr(ctypes, "CDLL", opener({"libcublas.so.12": "PyTorch's"}))
    monkeypatch.setattr(ctypes, "CFUNCTYPE", lambda *types: opened.append)
    assert backend.library_fault() is None
    assert ("cublasGemmEx", "PyTorch's") in opened


def test_cublas_is_found_by_pathfinder_if_cupy_does_not_link_it(cupy, monkeypatch):
    libc, opened = ctypes.CDLL(None), []
    libraries = {None: SimpleNamespace(), "libcublas.so": libc}
    cupy.nvidia.pathfinder.load_nvidia_dynamic_lib.return_value.abs_path = "libcublas.so"
    backend = import_module("feinsum.backends.cuda").CudaBackend(H100)
    monkeypatch.setattr(ctypes, "CDLL", opener(libraries))
    monkeypatch.setattr(ctypes, "CFUNCTYPE", lambda *types: opened.append)
    assert backend.library_fault() is None
    assert ("cublasGemmEx", libc) in opened


def test_explain_says_when_cublas_is_missing(cupy, cpu, monkeypatch):
    cupy.nvidia.pathfinder.load_nvidia_dynamic_lib.side_effect = RuntimeError("no libcublas")
    backend = import_module("feinsum.backends.cuda").CudaBackend(H100)
    monkeypatch.setattr(ctypes, "CDLL", opener({None: SimpleNamespace()}))
    with pytest.raises(BuildError, match=r"cuBLAS is missing.*no libcublas"):
        backend.load_gemm(None)
    monkeypatch.setattr(open_backend(cpu), "library_fault", backend.library_fault)
    expr = make_einsum("ik,kj->ij", "a b", i=64, j=64, k=64)
    assert "cuBLAS is missing" in repr(fe.explain(expr, cpu))


def test_full_rate_cards_are_described_as_they_always_were(cupy):
    assert card(cupy) == H100
    assert card(cupy, "NVIDIA H200", 90).features == H100.features
    assert card(cupy, "NVIDIA A100-SXM4-80GB", 80).features == H100.features - {Feature.WARPGROUPS}


@pytest.mark.parametrize(
    ("description", "on_tensor_cores"),
    [
        (("NVIDIA H200", 90, 2), {"float16", "float32", "float64"}),
        (("NVIDIA B200", 100, 2), {"float16", "float64"}),
        (("NVIDIA H800", 90, 64), {"float16"}),
        (("NVIDIA H20-3e", 90, 2), {"float16"}),
        (("NVIDIA GeForce RTX 3090", 86, 64), {"float16"}),
    ],
)
def test_slow_float64_is_kept_off_the_tensor_cores(cupy, description, on_tensor_cores):
    device, found = card(cupy, *description), set()
    for dtype in ("float16", "float32", "float64"):
        expr = make_einsum("ik,kj->ij", "a b", dtype, i=1024, j=1024, k=1024)
        space, params = default_point(expr, {}, device, Allowances(library=False))
        found |= {
            dtype for x in (space.name, *params.values()) if str(x).startswith(("mma", "warp"))
        }
    assert found == on_tensor_cores


def test_a_card_with_slow_float64_borrows_nothing_from_a_fast_one(cupy):
    form, h20, record = canonical_form(GRADIENT), card(cupy, "NVIDIA H20"), store(H100)
    assert runnable_records(form, card(cupy, "NVIDIA H200"), None) == (record,)
    assert runnable_records(form, h20, None) == ()
    own = store(h20)
    assert runnable_records(form, h20, None) == (own,)


def test_slices_of_one_card_have_names_of_their_own(cupy, monkeypatch):
    uuids = [bytes([0, number] * 8) for number in (1, 2)]

    def get_device(handle, index):
        handle.contents.value = index

    def get_uuid(buffer, handle):
        buffer.raw = uuids[handle.value]

    drivers = SimpleNamespace(
        cuInit=lambda flags: 0,
        cuDeviceGet=get_device,
        cuDeviceGetUuid_v2=get_uuid,
        clGetDeviceInfo=lambda handle, query, size, buffer, _: get_uuid(buffer, handle),
    )
    monkeypatch.setattr(hardware.ctypes, "CDLL", lambda name: drivers)
    first, second = (hardware_name(SimpleNamespace(device=replace(H100, index=k))) for k in (0, 1))
    native = SimpleNamespace(extensions="cl_khr_device_uuid", int_ptr=1)
    twin = SimpleNamespace(
        device=replace(H100, backend="opencl"), queue=SimpleNamespace(device=native)
    )
    assert first != second == hardware_name(twin)
    del drivers.cuDeviceGetUuid_v2
    assert hardware_name(SimpleNamespace(device=H100)) == "pci-0000-07-00"


@pytest.fixture
def laptop(cpu, monkeypatch):
    """Its integrated GPU lacks float64."""
    gpu = replace(cpu, index=9, name="Iris", kind="gpu", features=frozenset(), is_integrated=True)
    found = {"cuda": [], "opencl": [cpu, replace(gpu, limits=replace(cpu.limits, units=96))]}
    monkeypatch.setattr(discovery, "_survey", lambda backend: (found[backend], ""))
    return found["opencl"]


def test_a_card_goes_before_an_integrated_gpu_with_more_units(laptop, cpu):
    laptop.append(discrete := replace(cpu, index=10, kind="gpu"))
    assert fe.devices() == (discrete, laptop[1], cpu)
    assert discovery.find_device("opencl") == discrete
    assert opencl._is_integrated(SimpleNamespace(type=0, host_unified_memory=1))


def test_the_default_device_has_the_arithmetic(laptop, cpu, tmp_path):
    single, double = (make_einsum("i,i->i", "x y", dtype, i=8) for dtype in ("float32", "float64"))
    assert discovery.device_for(single, None) == laptop[1]
    assert fe.compile(double).device == fe.retrieve(double).device == cpu
    assert cpu.name in fe.explain(double).route.device
    store_ceilings(cpu)
    (tmp_path / "spec.yaml").write_text("{subscripts: 'i,i->i', arrays: {x: [8], y: [8]}}")
    assert f"on {cpu}" in output("tune", tmp_path / "spec.yaml", "--trials", 1)
    assert fe.query(double)


def test_bandwidth_is_measured_without_float64(cpu, monkeypatch):
    backend = open_backend(cpu)
    monkeypatch.setattr(backend, "device", replace(cpu, features=frozenset()))
    monkeypatch.setitem(ceilings._COPY_BYTES, "cpu", 2**16)
    [source] = probes.copy(backend.device).sources.values()
    assert "double" not in source
    assert "fp64" not in source
    assert ceilings._bandwidth(backend) > 0


def test_without_fcntl_only_tuning_is_refused():
    script = (
        "import sys; sys.modules['fcntl'] = sys.modules['resource'] = None\n"
        "import feinsum as fe, feinsum.cli, feinsum.bench\n"
        "expr = fe.einsum('i->', fe.array('x', 3)); print(fe.query(expr, 'cpu')); fe.tune(expr)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "()\n"
    assert "DeviceError: tuning and timing need a POSIX system" in run.stderr
