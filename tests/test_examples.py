import re
import subprocess
import sys
from pathlib import Path

import pytest

from feinsum.expr.spec import load_specs

EXAMPLES = Path(__file__).parents[1] / "examples"
SOLVERS = ["poisson_cg.py", "dg_wave.py", "dg_euler.py"]
MODULES = ["convergence.py", "dg.py", "elements.py"]
SCRIPTS = sorted(path for path in EXAMPLES.glob("*.py") if path.name not in MODULES)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_a_script_runs_and_checks_itself(script, tmp_path):
    for package in ("torch", "pytato", "grudge"):
        if package in re.findall(r"^(?:import|from) (\w+)", script.read_text(), re.MULTILINE):
            pytest.importorskip(package)
    small = ["--order", "2"] if script.name in SOLVERS else []
    subprocess.run([sys.executable, script, *small], cwd=tmp_path, check=True)


def test_the_gradient_spec():
    (spec,) = load_specs(EXAMPLES / "dg_grad.yaml")
    assert (len(spec.expr.rows), spec.sizes) == (3, {"E": 100_000})


@pytest.mark.gpu
@pytest.mark.parametrize("solver", SOLVERS)
def test_a_solver_converges_on_cupy(solver, tmp_path):
    subprocess.run([sys.executable, EXAMPLES / solver, "--cupy"], cwd=tmp_path, check=True)
