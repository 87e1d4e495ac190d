from pathlib import Path

import numpy as np
import pytest

from feinsum.backends import open_backend, opencl
from feinsum.backends.huge_pages import LARGE_BYTES

HAS_HUGE_PAGES = Path("/sys/kernel/mm/transparent_hugepage").exists()


def flags_at(address):
    is_inside = False
    for name, *words in map(str.split, Path("/proc/self/smaps").read_text().splitlines()):
        if not name.endswith(":"):
            start, end = (int(bound, 16) for bound in name.split("-"))
            is_inside = start <= address < end
        elif is_inside and name == "VmFlags:":
            return words
    return []


@pytest.mark.skipif(not HAS_HUGE_PAGES, reason="this system has no transparent huge pages")
@pytest.mark.parametrize("way", ["allocate", "borrow"])
def test_a_cpus_large_buffers_ask_for_huge_pages_once(cpu, way, monkeypatch):
    backend, ask, asked = open_backend(cpu), opencl.ask_for_huge_pages, []

    def noting(array):
        asked.append(array.ctypes.data)
        ask(array)

    monkeypatch.setattr(opencl, "ask_for_huge_pages", noting)
    backend.empty_pool()
    getattr(backend, way)(LARGE_BYTES // 2)
    buffer = getattr(backend, way)(10 * LARGE_BYTES)
    [address] = asked
    assert "hg" in flags_at(address + LARGE_BYTES)
    backend.fill(buffer, 7)
    backend.read(buffer, host := np.empty(10 * LARGE_BYTES, np.uint8))
    assert (host == 7).all()
    del buffer
    backend.borrow(10 * LARGE_BYTES)
    assert len(asked) == (1 if way == "borrow" else 2)
