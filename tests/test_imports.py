import subprocess
import sys
from pathlib import Path

import feinsum


def test_imports_run_one_way():
    script = (
        "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout


def test_every_public_name_resolves():
    assert all(getattr(feinsum, name).__name__ == name for name in feinsum.__all__)
