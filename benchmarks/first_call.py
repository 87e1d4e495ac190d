"""Time the waited-for first call of each spec: `python benchmarks/first_call.py SPECS ...`.

Each runs in a new process, with empty caches and no records. Its arrays are made beforehand, and
`import feinsum` is inside the time. A plain einsum goes through `contract`, and all else through
`compile`. The time of a second call is taken off, so that what is left is waiting.
"""

import argparse
import json
import os
import pickle
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from first_call_process import PHASES, Call, Operand

from feinsum.expr import BatchedEinsum, resolve_shape
from feinsum.expr.program import Access, Computation, Gather, Program
from feinsum.expr.spec import Spec, load_specs
from feinsum.plan.work import complete_sizes

_CACHES = ("FEINSUM_CACHE", "XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH", "CUPY_CACHE_DIR")
_COLUMNS = ("waited", *PHASES)


def call_of(spec: Spec, device: str, longest: int | None) -> Call:
    expr = spec.expr
    sizes = complete_sizes(expr, spec.sizes, "gpu" if device == "cuda" else "cpu")
    sizes = {name: min(size, longest or size) for name, size in sizes.items()}
    bounds: dict[str, int] = {}
    for name, shape in _indexed_axes(expr):
        (extent,) = resolve_shape(shape, sizes)
        bounds[name] = min(extent, bounds.get(name, extent))
    operands = {
        name: Operand(resolve_shape(array.shape, sizes), array.dtype.name, bounds.get(name))
        for name, array in expr.arrays.items()
    }
    scalars = [scalar.name for scalar in expr.scalars]
    is_plain = isinstance(expr, BatchedEinsum) and len(expr.rows) == 1 and expr.semiring.is_ordinary
    einsum = (expr.subscripts, [one.name for one in expr.rows[0]]) if is_plain else None
    return Call(device, operands, scalars, sizes, pickle.dumps(expr), einsum)


def _indexed_axes(expr: Computation) -> Iterator[tuple[str, Sequence[int | str]]]:
    """Give each index array with an axis that its entries point into."""
    for gather in expr.gathers if isinstance(expr, Program) else ():
        for axis, position in enumerate(gather.positions):
            if isinstance(position, Access | Gather):
                yield position.array.name, gather.array.shape[axis : axis + 1]


def measure(call: Call) -> dict[str, Any]:
    """Give the seconds of the call and of its phases, or else its `error`."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {
            **os.environ,
            **{name: str(Path(folder, name)) for name in _CACHES},
            "FEINSUM_BUILD": "wait",
            "FEINSUM_DB": str(Path(folder, "absent.db")),
            "FEINSUM_SHIPPED_DB": "none",
        }
        script = "import first_call_process as process; process.main()"
        done = subprocess.run(
            [sys.executable, "-c", script],
            input=pickle.dumps(call),
            capture_output=True,
            cwd=Path(__file__).parent,
            env=environment,
            check=False,
        )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        return {"error": lines[-1] if lines else f"exit status {done.returncode}"}
    return dict(json.loads(done.stdout.splitlines()[-1]))


def summary(results: Sequence[dict[str, Any]]) -> dict[str, dict[str, float]]:
    timed = [one for one in results if "error" not in one]
    ways = {"median": statistics.median, "worst": max} if timed else {}
    return {
        label: {column: way([one[column] for one in timed]) for column in _COLUMNS}
        for label, way in ways.items()
    }


def print_row(name: str, seconds: dict[str, Any]) -> None:
    cells = seconds.get("error") or "".join(f"{seconds[column]:15.2f}" for column in _COLUMNS)
    print(f"{name:28}{cells}", flush=True)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("specs", nargs="+", type=Path, help="YAML files of specs")
    parser.add_argument("--device", choices=("cuda", "cpu"), default="cuda", help="CuPy or NumPy")
    parser.add_argument("--only", default="*", metavar="GLOB", help="take the specs of such names")
    parser.add_argument("--longest", type=int, metavar="N", help="cap size parameters, for memory")
    parser.add_argument("--jobs", type=int, default=1, help="run so many cases side by side")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the seconds here too")
    options = parser.parse_args(arguments)
    report = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        for path in options.specs:
            specs = [spec for spec in load_specs(path) if fnmatch(spec.name, options.only)]
            calls = (call_of(spec, options.device, options.longest) for spec in specs)
            print(f"{path.name:28}" + "".join(f"{column:>15}" for column in _COLUMNS))
            cases = {}
            for spec, seconds in zip(specs, pool.map(measure, calls), strict=True):
                cases[spec.name] = seconds
                print_row(spec.name, seconds)
            overall = summary([*cases.values()])
            for label, seconds in overall.items():
                print_row(label, seconds)
            report[path.name] = {"cases": cases, **overall}
            if options.json:
                options.json.write_text(json.dumps(report, indent=1) + "\n")
    return any("error" in one for file in report.values() for one in file["cases"].values())


if __name__ == "__main__":
    sys.exit(main())
