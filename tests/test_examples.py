import subprocess
import sys
from pathlib import Path

import pytest

from feinsum.expr.spec import load_specs

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_a_script_runs_and_checks_itself(script, tmp_path):
    if "import torch" in script.read_text():
        pytest.importorskip("torch")
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True)


def test_the_gradient_spec():
    (spec,) = load_specs(EXAMPLES / "dg_grad.yaml")
    assert (len(spec.expr.rows), spec.sizes) == (3, {"E": 100_000})


@pytest.mark.gpu
def test_the_wave_converges_on_cupy(tmp_path):
    subprocess.run([sys.executable, EXAMPLES / "dg_wave.py", "--cupy"], cwd=tmp_path, check=True)
