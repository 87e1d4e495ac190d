"""Time a loss and its gradient through whole operators, beside torch.compile and jax.jit.

`python benchmarks/gradients.py --together` takes half the squared norm of an operator's results
as the loss, and differentiates it by the solver's state. The loss is PyTorch's (`eager`,
`compiled`) or a statement of the program (`fused`). All values are checked.
"""

import argparse
import json
import multiprocessing
import os
import shlex
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import asdict
from functools import partial
from pathlib import Path

import operators_sides as sides
from gradients_sides import FORWARD, OURS, PEERS, entries, open_case
from operators_cases import workload_of

import operators
from feinsum.bench.report import Status, package_versions
from feinsum.cli.tables import print_table
from feinsum.errors import FeinsumError

_LONGEST_WAIT = 1800


def parse(words):
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("--device", help="a CUDA device or a CPU; by default the best")
    add("--database", type=Path, help="where records are found")
    add("--match", action="append", metavar="GLOB", help="cases of operators.yaml; may be repeated")
    add("--scale", type=float, metavar="X", help="multiply the number of elements by this")
    add("--sides", nargs="+", choices=OURS + PEERS, default=OURS + PEERS)
    add("--together", action="store_true", help="compile in a process for each entry, all at once")
    add("--output", type=Path, metavar="FILE", help="write JSON here")
    return parser.parse_args(words)


def measure(spec, side, way, options, *meeting):
    case = open_case(spec, side, options.scale, operators.open_device(options.device))
    entry = entries(side, case.workload, options.database)[way]
    start = partial(_in_turn, entry, case, side, *meeting) if meeting else partial(entry, case)
    found = sides.fastest([start], case, [None])
    outcome = f"{1e6 * found.seconds:,.0f} µs" if found.seconds else found.reason
    operators.note(f"{spec.name}, {side}, {way}: {outcome}")
    return found


@contextmanager
def _in_turn(entry, case, side, barrier, turn):
    """Compile beside the other processes, and have the device alone once all are ready."""
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "2"
    with ExitStack() as stack:
        try:
            with turn if side == sides.JAX else nullcontext():  # it times kernels as it compiles
                contender = stack.enter_context(entry(case))
            contender.wait(results := contender.call())
            with turn:  # the expected values take much memory for a moment
                case.find_fault(list(map(contender.export, results)))
            del results
        finally:
            barrier.wait()
        with turn:
            yield contender
            stack.close()


def measure_together(jobs, options):
    spawn = multiprocessing.get_context("spawn")
    with spawn.Manager() as manager, ProcessPoolExecutor(len(jobs), spawn) as pool:
        meeting = manager.Barrier(len(jobs), timeout=_LONGEST_WAIT), manager.Lock()
        calls = [pool.submit(measure, *job, options, *meeting) for job in jobs]
        return [call.result() for call in calls]


def row(name, measured, columns):
    def least(*chosen):
        times = (one.seconds for side in chosen for one in measured.get(side, {}).values())
        return min(filter(None, times), default=0)

    ours = least(*(side for side in OURS if side != FORWARD))
    times = (f"{1e6 * least(side):,.0f}" if least(side) else "failed" for side in columns)
    ratios = [(least(*PEERS), ours), (ours, least(FORWARD))]
    return [name, *times, *(f"{a / b:.2f}" if a and b else "-" for a, b in ratios)]


def run(options, command):
    device = operators.open_device(options.device)
    options.scale = options.scale or operators.DEFAULT_SCALE[device.kind]
    jobs = [
        (spec, side, way)
        for spec in operators.select(options.match or ["bp5_p7", "wave_p3"])
        for side in options.sides
        for way in entries(side, workload_of(spec), None)
    ]
    found = (
        measure_together(jobs, options)
        if options.together
        else [measure(*job, options) for job in jobs]
    )
    cases = {}
    for (spec, side, way), one in zip(jobs, found, strict=True):
        cases.setdefault(spec.name, {}).setdefault(side, {})[way] = one
    if options.output:
        heading = {"command": command, "versions": package_versions(), "device": device.name}
        options.output.write_text(json.dumps(heading | {"cases": cases}, default=asdict))
    print("Times are in µs. The ratios are of the fastest of our ways, and of the peers'.")
    columns = ["case", *options.sides, "peer/ours", "ours/forward"]
    rows = [row(name, measured, options.sides) for name, measured in cases.items()]
    print_table(columns, rows, range(1, len(columns)))
    pairs = zip(jobs, found, strict=True)
    return int(any(side in OURS and one.status == Status.FAILED for (_, side, _), one in pairs))


if __name__ == "__main__":
    try:
        sys.exit(run(parse(sys.argv[1:]), shlex.join(["python", *sys.argv])))
    except (FeinsumError, OSError) as error:
        sys.exit(f"error: {error}")
