"""Time the whole operators of operators.yaml on real meshes, beside libCEED, JAX and PyTorch.

`python benchmarks/operators.py --libceed PATH --tune-seconds 20`; docs/bench.md has the method.
"""

import argparse
import fnmatch
import math
import multiprocessing
import os
import shlex
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import operators_sides as sides
from operators_cases import Case
from operators_report import Report

from feinsum.backends import find_device, open_backend
from feinsum.bench.peers import configure_environment
from feinsum.bench.pretuning import tune_all
from feinsum.errors import ArgumentError, FeinsumError
from feinsum.expr.spec import load_specs
from feinsum.plan.phases import local_programs
from feinsum.recipe import Allowances
from feinsum.tuning import Budget
from feinsum.tuning.workers.ceilings import measure_ceilings
from feinsum.tuning.workers.locks import hardware_name, host_lock

SPECS = Path(__file__).with_suffix(".yaml")
DEFAULT_MATCH = {"gpu": ["*"], "cpu": ["bp3_p4", "bp5_p7", "wave_p3"]}
DEFAULT_SCALE = {"gpu": 1.0, "cpu": 0.1}
_BYTES_PER_JOB = 6e9
"""About what a case and a compiler's intermediates take on the device, at full scale."""
_START = time.perf_counter()


def parse(words):
    def names_among(known):
        def names(text):
            chosen = [] if text == "none" else text.split(",")
            if not set(chosen) <= set(known):
                raise argparse.ArgumentTypeError(f"choose from {', '.join(known)}, or none")
            return chosen

        return names

    def positive(text):
        if not 0 < float(text) < math.inf:
            raise ValueError(text)
        return float(text)

    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("--device", help="a CUDA device or a CPU; by default the best")
    add("--database", type=Path, help="where records are found and stored")
    add("--match", action="append", metavar="GLOB", help="only such cases; may be repeated")
    add("--scale", type=positive, metavar="X", help="multiply the number of elements by this")
    add("--tune-seconds", type=positive, metavar="S", help="first tune each case for this long")
    add("--ours", type=names_among(sides.OURS), default=sides.OURS, metavar="A,B")
    add("--peers", type=names_among(sides.PEERS), metavar="A,B", help="by default, all that fit")
    add("--libceed", type=Path, metavar="PATH", help="of libceed.so")
    add("--jobs", type=int, metavar="N", help="processes that make first calls ahead of the timing")
    add("--output", type=Path, metavar="FILE", help="write JSON here after each case")
    return parser.parse_args(words)


def open_device(name):
    """On a CPU every side gets one thread, and shares one core with the others."""
    configure_environment()
    os.environ["POCL_MAX_PTHREAD_COUNT"] = os.environ["POCL_CPU_MAX_CU_COUNT"] = "1"
    device = find_device(name)
    if device.kind == "cpu":
        os.environ["OMP_NUM_THREADS"] = "1"
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # XLA counts these cores
    elif device.backend == "cuda":
        import cupy

        cupy.cuda.Device(device.index).use()
    else:
        raise ArgumentError(f"the peers cannot use {device}: choose a CUDA device or a CPU")
    return device


def select(patterns):
    specs = load_specs(SPECS)
    names = [spec.name for spec in specs]
    for pattern in patterns:
        if not fnmatch.filter(names, pattern):
            raise ArgumentError(f"--match {pattern!r} fits none of: {', '.join(names)}")
    return [spec for spec in specs if any(fnmatch.fnmatch(spec.name, p) for p in patterns)]


def sides_of(case, options):
    """Compiling is slow, so by default the compilers leave the bake-off to libCEED on a GPU."""
    ours = [side for side in options.ours if side != sides.DETERMINISTIC or case.scatters]
    if options.peers is not None:
        return [*ours, *options.peers]
    compilers = [sides.JAX]
    if case.device.kind == "gpu":
        compilers = [] if case.spec.family == "ceed" else [sides.JAX, sides.TORCH]
    return [*ours, *[sides.LIBCEED] * case.is_on_hexahedra, *compilers]


def tune(cases, device, options):
    specs = []
    for case in cases:
        spec, chosen = replace(case.spec, data=case.indices), sides_of(case, options)
        specs += [spec] if sides.TUNED in chosen else []
        for local in local_programs(spec.expr) if sides.DETERMINISTIC in chosen else ():
            sizes = {name: spec.sizes[name] for name in local.size_parameters}
            specs.append(replace(spec, name=f"{spec.name}, deterministic", expr=local, sizes=sizes))
    budget = Budget(seconds=options.tune_seconds)
    for number, error in tune_all(specs, device, budget, options.database, Allowances()).items():
        note(f"tuning {specs[number].name} failed: {error}")


def first_call(name, side, number, options):
    """Make one entry's first call, in a process that has done nothing else."""
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"  # the other cores are taken
    (spec,) = select([name])
    case = Case(spec, options.scale, open_device(options.device))
    return sides.first_call(sides.entries(side, case, options.database)[number], case)


def fill_caches(cases, options):
    """Make the slow first calls side by side, and return their seconds by case, side and entry.

    JAX is left out, since it times its kernels as it compiles them.
    """
    jobs = [
        (case.spec.name, side, number)
        for case in reversed(cases)  # the last take longest
        for side in sides_of(case, options)
        if side in (*sides.OURS, sides.TORCH)
        for number in range(len(sides.entries(side, case)))
    ]
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(options.jobs, spawn, max_tasks_per_child=1) as pool:
        calls = {job: pool.submit(first_call, *job, options) for job in jobs}
    # An entry that failed here is tried again alone, and reported then.
    return {job: call.result() for job, call in calls.items() if not call.exception()}


def measure(case, options, first_calls):
    measured = {}
    for side in sides_of(case, options):
        open_backend(case.device).empty_pool()
        entries = sides.entries(side, case, options.database, options.libceed)
        known = [first_calls.get((case.spec.name, side, n)) for n in range(len(entries))]
        measured[side] = sides.fastest(entries, case, known)
    return measured


def note(text):
    print(f"{time.perf_counter() - _START:4.0f} s  {text}", file=sys.stderr, flush=True)


def run(options, command):
    device = open_device(options.device)
    options.scale = options.scale or DEFAULT_SCALE[device.kind]
    fitting = int(device.limits.memory_bytes / (options.scale * _BYTES_PER_JOB))
    options.jobs = options.jobs or min(len(os.sched_getaffinity(0)), fitting)
    specs = select(options.match or DEFAULT_MATCH[device.kind])
    report = Report(command, device, measure_ceilings(device))
    if options.output:
        report.write(options.output)  # a bad path is better found before the work than after
    cases = [Case(spec, options.scale, device) for spec in specs]
    note("built the meshes")
    if options.tune_seconds:
        tune(cases, device, options)
        note("tuned")
    try:
        with host_lock(hardware_name(open_backend(device))):
            first_calls = fill_caches(cases, options) if options.jobs > 1 else {}
            while cases:
                case = cases.pop(0)  # so that its arrays are freed
                measured = measure(case, options, first_calls)
                report.add(case.spec, measured)
                times = (f"{side} {_outcome(one)}" for side, one in measured.items())
                note(f"{case.spec.name}: {', '.join(times)}")
                if options.output:
                    report.write(options.output)
    finally:
        report.print()
    return int(report.has_failures)


def _outcome(measurement):
    return f"{1e6 * measurement.seconds:,.0f} µs" if measurement.seconds else measurement.status


if __name__ == "__main__":
    try:
        sys.exit(run(parse(sys.argv[1:]), shlex.join(["python", *sys.argv])))
    except (FeinsumError, OSError) as error:
        sys.exit(f"error: {error}")
