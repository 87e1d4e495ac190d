import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "first_call.py"
SPECS = """
- name: scatter
  program: y[nodes[e,i]] += sum(j, D[i,j] * x[nodes[e,j]])
  arrays: {x: [N], y: [N], D: [3, 3], nodes: {shape: [E, 3], dtype: int32}}
  sizes: {E: 1000, N: 7}
"""


@pytest.mark.slow
@pytest.mark.usefixtures("cpu")
def test_a_first_call_is_split_into_its_phases(tmp_path):
    specs, output = tmp_path / "specs.yaml", tmp_path / "seconds.json"
    specs.write_text(SPECS)
    subprocess.run([sys.executable, SCRIPT, specs, "--device=cpu", "--json", output], check=True)
    report = json.loads(output.read_text())["specs.yaml"]
    seconds = report["cases"]["scatter"]
    assert report["worst"]["waited"] == seconds["waited"] == seconds["first"] - seconds["second"]
    assert all(seconds[phase] for phase in ("imports", "generation", "compiling"))
