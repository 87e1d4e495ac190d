import subprocess
import sys

import numpy as np
import pytest

import feinsum as fe
from feinsum.expr.spec import load_specs
from feinsum.runtime.contraction.recording import recorder_for

APPLICATION = """
import sys, numpy as np, feinsum as fe
for elements in (100, int(sys.argv[1]), 100):
    fe.contract("ej,ij->ei", np.ones((elements, 3)), np.ones((3, 3), "float32"))
fe.contract(",ij,ij", 2.0, np.ones((3, 3)), np.ones((3, 3)).T)
"""


@pytest.fixture
def path(tmp_path, monkeypatch, forget):
    monkeypatch.setenv("FEINSUM_RECORD", str(path := tmp_path / "new" / "specs.yaml"))
    return path


def test_processes_add_to_one_file_that_the_tuner_reads(path):
    lengths = "500", "700", "600"
    processes = [subprocess.Popen([sys.executable, "-c", APPLICATION, n]) for n in lengths]
    assert [process.wait() for process in processes] == [0, 0, 0]
    common, rare = load_specs(path)
    assert (common.calls, list(common.sizes.values()), rare.calls) == (9, [700], 3)
    declared = fe.array("u", ("E", 3)), fe.array("M", (3, 3), "float32")
    assert fe.is_isomorphic(common.expr, fe.einsum("ej,ij->ei", *declared))


@pytest.mark.parametrize("text", ["my notes", "subscripts: i\narrays: {x: [3]}\n"])
def test_another_file_is_left_alone(path, text):
    path.parent.mkdir()
    path.write_text(text)
    with pytest.warns(UserWarning, match="nothing was written: .*specs.yaml"):
        assert fe.contract("i,i", np.ones(3), np.ones(3)) == 3
    assert path.read_text() == text
    path.write_text("")
    recorder_for(path).write()
    assert [spec.calls for spec in load_specs(path)] == [1]
