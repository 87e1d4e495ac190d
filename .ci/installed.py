"""What an installed feinsum must do, with its dependencies alone. `try-install` runs this."""

import subprocess
import sys
from pathlib import Path

import numpy as np

import feinsum as fe
from feinsum.expr.spec import load_specs

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGE = Path(fe.__file__).resolve().parent
SPEC = CHECKOUT / "examples" / "dg_grad.yaml"


def command(name, *arguments):
    subprocess.run([Path(sys.executable).with_name(name), *arguments], check=True)


def tunes_and_runs():
    command("feinsum-tune", SPEC, "--trials", "2")
    (spec,) = load_specs(SPEC)
    rng = np.random.default_rng(0)
    j, d, (u, v, w) = map(rng.random, [(3, 3, 999), (3, 20, 20), (3, 999, 20)])
    expected = np.einsum("xre,rij,ej->xei", j, d, w)
    kernel = fe.compile(spec.expr)
    assert kernel.record_for() is not None
    np.testing.assert_allclose(kernel(J=j, D=d, u=u, v=v, w=w)[2], expected)
    np.testing.assert_allclose(fe.contract("xre,rij,ej->xei", j, d, w, library=False), expected)


def reports():
    command("feinsum", "report", SPEC, "--output", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("dg_grad", "<style", "<svg"))


def finds_what_is_shipped():
    assert files_in(PACKAGE / "database") == files_in(CHECKOUT / "database")
    if (CHECKOUT / "database" / "feinsum.db").exists():
        spec = load_specs(CHECKOUT / "benchmarks" / "dg.yaml")[0]
        best = fe.query(spec.expr, "NVIDIA H100 80GB HBM3")[0]
        assert best.kernel_paths[0].is_relative_to(PACKAGE)
        command("feinsum", "db", "check", "--database", PACKAGE / "database" / "feinsum.db")


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*")}


assert not PACKAGE.is_relative_to(CHECKOUT)
tunes_and_runs()
reports()
finds_what_is_shipped()
print(f"feinsum {fe.__version__} works as installed on Python {sys.version.split()[0]}")
