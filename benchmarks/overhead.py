"""Measure what a call costs besides its kernel: `python benchmarks/overhead.py`.

The CUDA figures need a GPU, and use the default database, so tuned kernels are used if it has any.
"""

import argparse
import gc
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.expr import resolve_shape
from feinsum.expr.spec import Spec, load_specs
from feinsum.recipe import Code, Recipe
from feinsum.store import Database, Outcome, Trial

Row = tuple[str, str, str]
"""What was measured, the figure, and the target."""

LAUNCH_SPECS = load_specs(Path(__file__).with_name("launch.yaml"))
STUDIES, TRIALS_IN_EACH, FINALISTS = 500, 200, 3


def seconds_per_call(call: Callable[[], Any], calls: int, wait: Callable[[], Any] = bool) -> float:
    """The median of bursts of back-to-back calls, each with a wait for the device at its end."""

    def burst() -> float:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        wait()
        return (time.perf_counter() - start) / calls

    burst()
    return statistics.median(burst() for _ in range(7))


def microseconds(seconds: float) -> str:
    return f"{1e6 * seconds:.1f} us"


def import_rows() -> Iterator[Row]:
    def seconds(module: str) -> float:
        script = f"from time import perf_counter as t; s = t(); import {module}; print(t() - s)"
        return float(subprocess.check_output([sys.executable, "-c", script]))

    ours, theirs = map(
        min, zip(*[(seconds("feinsum"), seconds("numpy")) for _ in range(7)], strict=True)
    )
    yield "import feinsum / import numpy", f"{ours / theirs:.2f}x", "<= 1.5x"


def query_rows() -> Iterator[Row]:
    device = fe.devices()[0]
    exprs = [fe.einsum("ej->e", fe.array("u", ("E", n + 2))) for n in range(STUDIES)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "feinsum.db"
        fill_database(path, exprs, device)
        seconds = seconds_per_call(partial(fe.query, exprs[STUDIES // 2], device, path), 200)
    what = f"warm query, {STUDIES * TRIALS_IN_EACH:,} stored trials"
    yield what, microseconds(seconds), "< 1000 us"


def fill_database(path: Path, exprs: list[fe.BatchedEinsum], device: fe.Device) -> None:
    with Database.open_for_writing(path) as database:
        for expr in exprs:
            study = database.begin_study(canonical_form(expr), device, {"N0": 1000})
            for number in range(FINALISTS):
                trial = Trial("direct", 1, {"threads": number}, Outcome.OK, 1e-3)
                database.add_record(study, trial, Code(Recipe(()), {}))
    trials = [(n % STUDIES + 1, f'{{"threads":{n}}}') for n in range(STUDIES * TRIALS_IN_EACH)]
    with closing(sqlite3.connect(path)) as sql, sql:  # in one transaction, not one for each
        sql.executemany(
            "INSERT INTO trials VALUES (NULL, ?, 'direct', 1, ?, 'ok', 1, '', '')", trials
        )


def memory_rows() -> Iterator[Row]:
    u, m = np.ones((4200, 3)), np.ones((3, 3))

    def resident_after(lengths: Any) -> float:
        for length in lengths:
            fe.contract("ej,ij->ei", u[:length], m, library=False)
        gc.collect()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    before = resident_after([200] * 1000)
    for what, lengths in [
        ("100,000 calls", [200] * 100_000),
        ("1,000 shapes", range(200, 1200)),
        ("3,000 more shapes", range(1200, 4200)),
    ]:
        after = resident_after(lengths)
        yield f"memory growth over {what}", f"{after - before:+.1f} MB", "flat"
        before = after


def numpy_rows() -> Iterator[Row]:
    for name, einsum in [("contract", fe.contract), ("numpy.einsum", np.einsum)]:
        seconds = seconds_per_call(partial(einsum, "ij,jk->ik", np.eye(3), np.eye(3)), 2000)
        yield f"3x3 product on NumPy arrays: {name}", microseconds(seconds), ""


def cuda_rows(spec: Spec) -> Iterator[Row]:
    import cupy

    hosts = {
        name: np.random.default_rng(0).normal(size=resolve_shape(array.shape, spec.sizes))
        for name, array in spec.expr.arrays.items()
    }
    libraries = {"cupy": (cupy.asarray, partial(cupy.einsum, optimize=True))}
    if find_spec("torch"):
        import torch

        libraries["torch"] = (partial(torch.tensor, device="cuda"), torch.einsum)
    measure = partial(seconds_per_call, calls=1000, wait=cupy.cuda.Device().synchronize)
    kernel, subscripts = fe.compile(spec.expr, "cuda"), spec.expr.subscripts
    yield (
        f"{spec.name}: {fe.explain(spec.expr, 'cuda', sizes=spec.sizes).route.description:.40}",
        "",
        "",
    )
    for library, (put, einsum) in libraries.items():
        arrays = {name: put(host) for name, host in hosts.items()}
        row, out = [arrays[array.name] for array in spec.expr.rows[0]], kernel(**arrays)
        for what, call, target in [
            ("contract, one row", partial(fe.contract, subscripts, *row), "<= 20 us"),
            ("contract with out=", partial(fe.contract, subscripts, *row, out=out[0]), ""),
            (f"{library}.einsum, one row", partial(einsum, subscripts, *row), ""),
            ("kernel, all rows", partial(kernel, **arrays), ""),
            ("kernel with out=", partial(kernel, **arrays, out=out), "<= 12 us"),
        ]:
            yield f"  {library}: {what}", microseconds(measure(call)), target
    yield from graph_rows(partial(kernel, **{k: cupy.asarray(v) for k, v in hosts.items()}))


def bound_rows() -> Iterator[Row]:
    """Time the host's share of calls with 12 arrays, of which most are bound, or few."""
    import cupy

    names = [f"a{n}" for n in range(11)]
    terms = " + ".join(f"{name}[e]" for name in names)
    arrays = dict.fromkeys(names, ("E",))
    plain = fe.compile(fe.program(f"y[e] = {terms}", arrays=arrays), "cuda")
    scaled = fe.compile(fe.program(f"y[e] = dt * ({terms})", arrays=arrays | {"dt": ()}), "cuda")
    libraries: dict[str, Callable[..., Any]] = {"cupy": cupy.asarray}
    if find_spec("torch"):
        import torch

        libraries["torch"] = partial(torch.tensor, device="cuda")
    for library, put in libraries.items():
        given, out = {name: put(np.ones(32)) for name in names}, (put(np.ones(32)),)
        for what, kernel, count, more, target in [
            ("10 bound, out=", plain, 10, {"out": out}, "<= 8 us"),
            ("2 bound, out=", plain, 2, {"out": out}, "<= 8 us"),
            ("none bound, out=", plain, 0, {"out": out}, ""),
            ("10 bound, a scalar, out=", scaled, 10, {"out": out, "dt": 0.5}, ""),
            ("10 bound, a new result", plain, 10, {}, ""),
        ]:
            bound = kernel.bind(**{name: given[name] for name in names[:count]})
            call = partial(bound, **{name: given[name] for name in names[count:]}, **more)
            seconds = seconds_per_call(call, 1000, cupy.cuda.Device().synchronize)
            yield f"12 arrays, {library}: {what}", microseconds(seconds), target


def graph_rows(kernel: Callable[..., Any], calls: int = 100) -> Iterator[Row]:
    """The device's own time, which no saving on the host can beat."""
    import cupy

    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        out = kernel()
        stream.begin_capture()
        for _ in range(calls):
            kernel(out=out)
        graph = stream.end_capture()
        seconds = seconds_per_call(partial(graph.launch, stream), 10, stream.synchronize)
    yield "  kernel with out=, replayed in a CUDA graph", microseconds(seconds / calls), ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["host", "cuda"])
    only, sections = parser.parse_args().only, []
    if only != "cuda":
        sections += [import_rows(), query_rows(), numpy_rows(), memory_rows()]
    if only != "host" and any(device.backend == "cuda" for device in fe.devices()):
        sections += [bound_rows(), *map(cuda_rows, LAUNCH_SPECS)]
    print(", ".join(dict.fromkeys(device.name for device in fe.devices())))
    for section in sections:
        for what, figure, target in section:
            print(f"{what:50}{figure:>12}   {target}", flush=True)


if __name__ == "__main__":
    main()
