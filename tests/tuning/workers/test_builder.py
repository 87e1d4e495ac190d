from dataclasses import replace

import pytest

from feinsum.tuning.workers.builder import Builder
from toy_spaces import PRODUCT, toy_code


@pytest.fixture(autouse=True)
def _keep_priority(monkeypatch):
    monkeypatch.setattr("os.nice", lambda increment: 0)


def test_a_builder_compiles_for_a_device_that_it_has(device):
    assert Builder(device).compile(toy_code(PRODUCT, device, "right")).is_compiled


def test_another_driver_leaves_compiling_to_the_timer(cpu):
    code = toy_code(PRODUCT, cpu, "right")
    built = Builder(replace(cpu, driver="another")).compile(code)
    assert (built.code, built.is_compiled) == (code, False)
