"""The wall time of an application's einsums, replayed in new processes, beside its own library.

    python benchmarks/replay.py torch benchmarks/traces/*.json [--built] [--tune 60] [--json FILE]

A trace lists subscripts, shapes and counts. Each round makes every call that has a count left, on
random float64 data that is made beforehand. A process times two passes over the trace. `torch` and
`cupy` run on the GPU, and `numpy` on the CPU. Every result of ours is then checked.
"""

import argparse
import importlib
import itertools
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path


def replay(library, side, trace):
    xp = importlib.import_module(library)
    calls = json.loads(Path(trace).read_text())["calls"]
    size = max(math.prod(shape) for _, shapes, _ in calls for shape in shapes)
    if library == "torch":
        pool = xp.rand(size, dtype=xp.float64, device="cuda")
        stock, wait = xp.einsum, xp.cuda.synchronize
    else:
        pool, stock = xp.random.random(size), partial(xp.einsum, optimize=True)
        wait = xp.cuda.Device().synchronize if library == "cupy" else lambda: None
    jobs = [
        ((text, *(pool[: math.prod(shape)].reshape(shape) for shape in shapes)), count)
        for text, shapes, count in calls
    ]
    order = [call for k in range(max(n for _, n in jobs)) for call, count in jobs if count > k]
    einsum = stock if side == "stock" else importlib.import_module("feinsum").contract
    passes = []
    for _ in range(2):
        wait()
        start = time.perf_counter()
        for call in order:
            einsum(*call)
        wait()
        passes.append(time.perf_counter() - start)
    if side != "stock":
        for call, _ in jobs:
            assert xp.allclose(einsum(*call), stock(*call), rtol=1e-11), call[0]
    return passes


def write_sweep(path):
    """Write a trace of one pattern, in which every call has a new shape."""
    shapes = itertools.product(range(20, 30), range(5, 15), range(5, 15))
    calls = [["abc,dc->abd", [[a, b, c], [a + 1, c]], 1] for a, b, c in shapes]
    path.write_text(json.dumps({"calls": calls}))
    return path


def in_new_process(library, side, trace, **environment):
    command = [sys.executable, __file__, library, trace, "--side", side]
    variables = os.environ | {f"FEINSUM_{name.upper()}": str(v) for name, v in environment.items()}
    return json.loads(subprocess.check_output(command, env=variables))


def measure(arguments, trace, folder):
    """Give the name of each way to run the trace, and the median seconds of its two passes."""
    run = partial(in_new_process, arguments.library, trace=trace, db=folder / "feinsum.db")

    def medians(sample):
        samples = map(sample, range(arguments.repeats))
        return list(map(statistics.median, zip(*samples, strict=True)))

    yield "stock", medians(lambda _: run("stock"))
    yield "empty cache", medians(lambda number: run("feinsum", cache=folder / f"empty{number}"))
    if arguments.built:
        yield "building", run("feinsum", cache=folder / "built", build="wait")
        yield "built", medians(lambda _: run("feinsum", cache=folder / "built"))
    if arguments.tune:
        specs, cache = folder / "recorded.yaml", folder / "tuned"
        run("feinsum", cache=cache, record=specs)
        tuner = [sys.executable, "-c", "from feinsum.cli import tune_main; tune_main()"]
        options = ["--database", folder / "feinsum.db", "--total-seconds", arguments.tune]
        subprocess.run([*tuner, specs, *options], check=True, stdout=sys.stderr)
        yield "tuned", medians(lambda _: run("feinsum", cache=cache))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", choices=["numpy", "torch", "cupy"])
    parser.add_argument("traces", nargs="+", help="files, or `sweep` for 1,000 new shapes")
    parser.add_argument("--built", action="store_true", help="also once the kernels are built")
    parser.add_argument("--tune", metavar="SECONDS", help="also after tuning what was recorded")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--json", type=Path)
    parser.add_argument("--side", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.side:
        print(json.dumps(replay(arguments.library, arguments.side, *arguments.traces)))
        return
    rows = []
    for given in arguments.traces:
        with tempfile.TemporaryDirectory() as folder:
            trace = write_sweep(Path(folder, "sweep.json")) if given == "sweep" else given
            for way, (first, second) in measure(arguments, trace, Path(folder)):
                name = Path(trace).stem
                print(
                    f"{name:12} {way:12} first pass {first:8.3f} s, second {second:8.3f} s",
                    flush=True,
                )
                rows.append({"trace": name, "way": way, "first": first, "second": second})
    if arguments.json:
        arguments.json.write_text(
            json.dumps({"library": arguments.library, "rows": rows}, indent=1)
        )


if __name__ == "__main__":
    main()
