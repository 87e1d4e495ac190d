"""Time a loss and its gradient through whole operators, beside torch.compile and jax.jit.

`python benchmarks/gradients.py`; docs/derivatives.md has the method.
"""

import argparse
import json
import multiprocessing
import os
import shlex
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from functools import cached_property, partial
from pathlib import Path

import operators_peers as peers
import operators_sides as sides
from operators_cases import Case

import feinsum as fe
import operators
from feinsum.bench.clock import Contender
from feinsum.bench.peers import import_peer, open_jax
from feinsum.bench.report import Status, package_versions
from feinsum.cli.tables import print_table
from feinsum.errors import FeinsumError

OURS = FORWARD, EAGER, COMPILED = "forward", "eager", "compiled"
PEERS = sides.TORCH, sides.JAX
_TOLERANCE = 1e-11


def loss_of(results):
    return sum((result * result).sum() for result in results) / 2


class GradientCase(Case):
    """The loss is half the squared norm of all results. The gradient is by the solver's state."""

    @cached_property
    def tensors(self):
        """As tensors, scalars are not compiled into a peer's code."""
        torch, scalars = import_peer("torch"), self.scalars.items()
        arrays = self.arrays | {name: self.xp.asarray(value) for name, value in scalars}
        return {name: torch.from_dlpack(array) for name, array in arrays.items()}

    def by_autograd(self, loss):
        """Return a call that gives `loss(*state)` and its gradients."""
        grad = import_peer("torch").autograd.grad
        state = [self.tensors[name].detach().requires_grad_() for name in self.workload.state]

        def call():
            value = loss(*state)
            return [value.detach(), *grad(value, state)]

        return call

    def peer_loss(self, library, formulation, inputs, *state):
        arguments = inputs | dict(zip(self.workload.state, state, strict=True))
        return loss_of(self.workload.formulations[formulation](library, **arguments))

    @cached_property
    def expected_gradients(self):
        """They come from PyTorch's own operators, call by call."""
        library, formulation = (
            peers.Torch(import_peer("torch")),
            next(iter(self.workload.formulations)),
        )
        call = self.by_autograd(partial(self.peer_loss, library, formulation, self.tensors))
        return [self.xp.from_dlpack(one) for one in call()]

    def find_fault(self, results):
        names = ["the loss", *(f"the gradient by {name}" for name in self.workload.state)]
        for name, found, expected in zip(names, results, self.expected_gradients, strict=True):
            error = float(abs(found - expected).max() / abs(expected).max())
            if found.shape != expected.shape or not error < _TOLERANCE:
                return f"{name} is off by {error:.2g} of its largest entry"
        return None


@contextmanager
def _ours(case, database, is_compiled):
    names = case.workload.state
    fixed = {name: case.tensors[name] for name in case.arrays if name not in names}
    kernel = fe.compile(case.spec.expr, case.device, database).bind(**fixed, **case.scalars)

    def loss(*state):
        results = kernel(**dict(zip(names, state, strict=True)))
        if is_compiled:
            return loss_of(results)
        return sum(_half_squared_norm(result) for result in results)

    with _compiler(case) as compiled:
        call = case.by_autograd(compiled(loss) if is_compiled else loss)
        yield Contender(call, case.wait, case.xp.from_dlpack)


def _half_squared_norm(tensor):
    """Call by call, this takes fewer passes over memory than `loss_of`."""
    return import_peer("torch").linalg.vector_norm(tensor) ** 2 / 2


@contextmanager
def _torch(case, formulation):
    from torch.fx.experimental.proxy_tensor import make_fx

    torch, names = import_peer("torch"), case.workload.state
    others = {name: tensor for name, tensor in case.tensors.items() if name not in names}

    def both(*tensors):
        inputs, state = dict(zip(others, tensors, strict=False)), tensors[len(others) :]
        loss = partial(case.peer_loss, peers.Torch(torch), formulation, inputs)
        gradients, value = torch.func.grad_and_value(loss, tuple(range(len(state))))(*state)
        return [value, *(gradient.contiguous() for gradient in gradients)]

    # One graph has both passes, so the compiler may fuse across them, as it may under jax.jit.
    tensors = [*others.values(), *(case.tensors[name] for name in names)]
    with _compiler(case) as compiled:
        call = partial(compiled(make_fx(both, tracing_mode="fake")(*tensors)), *tensors)
        yield Contender(call, case.wait, case.xp.from_dlpack, {"formulation": formulation})


@contextmanager
def _compiler(case):
    torch, options = import_peer("torch"), {"autotune_local_cache": False}
    try:
        yield partial(torch.compile, fullgraph=True, dynamic=False, options=options)
    finally:
        torch.compiler.reset()
        if case.device.kind == "gpu":
            torch.cuda.empty_cache()


@contextmanager
def _jax(case, formulation):
    jax, place = open_jax(case.device)
    arrays = {name: jax.numpy.from_dlpack(array) for name, array in case.arrays.items()}
    inputs = jax.device_put(arrays | case.scalars, place)
    state = [inputs.pop(name) for name in case.workload.state]
    loss = partial(case.peer_loss, peers.Jax(jax.numpy), formulation)

    def both(*arguments):
        value, gradients = jax.value_and_grad(loss, tuple(range(1, len(arguments))))(*arguments)
        return [value, *gradients]

    call = partial(jax.jit(both).lower(inputs, *state).compile(), inputs, *state)
    yield Contender(call, jax.block_until_ready, case.xp.from_dlpack, {"formulation": formulation})


def entries(side, case, database):
    if side == FORWARD:
        return [partial(_forward, case, database)]
    if side in OURS:
        return [partial(_ours, case, database, side == COMPILED)]
    start = _jax if side == sides.JAX else _torch
    return [partial(start, case, name) for name in case.workload.formulations]


@contextmanager
def _forward(case, database):
    state = {name: case.arrays[name] for name in case.workload.state}
    fixed = {name: array for name, array in case.arrays.items() if name not in state}
    kernel = fe.compile(case.spec.expr, case.device, database).bind(**fixed, **case.scalars)
    yield Contender(partial(kernel, **state), case.wait, case.xp.asarray)


def open_case(name, side, options):
    (spec,) = operators.select([name])
    kind = Case if side == FORWARD else GradientCase
    return kind(spec, options.scale, operators.open_device(options.device))


def first_call(name, side, number, options):
    """Fill the caches for one entry, in a process of its own."""
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "2"
    case = open_case(name, side, options)
    return sides.first_call(entries(side, case, options.database)[number], case)


def fill_caches(names, options):
    """JAX is left out, since it times its kernels as it compiles them."""
    jobs = [
        (name, side, number)
        for name in names
        for side in options.sides
        if side != sides.JAX
        for number in range(len(entries(side, open_case(name, side, options), None)))
    ]
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(options.jobs, spawn, max_tasks_per_child=1) as pool:
        for job in jobs:
            pool.submit(first_call, *job, options)


def measure(name, options):
    measured = {}
    plain, with_gradient = (open_case(name, side, options) for side in (FORWARD, EAGER))
    plain.arrays = with_gradient.arrays
    for side in options.sides:
        case = plain if side == FORWARD else with_gradient
        ways = entries(side, case, options.database)
        measured[side] = found = sides.fastest(ways, case, [None] * len(ways))
        outcome = f"{1e6 * found.seconds:,.0f} µs" if found.seconds else found.reason
        operators.note(f"{name}, {side}: {outcome} {found.details.get('other_formulations', '')}")
    return measured


def row(name, measured):
    def least(chosen):
        return min(filter(None, (measured[s].seconds for s in chosen if s in measured)), default=0)

    ours, forward, peer = least([EAGER, COMPILED]), least([FORWARD]), least(PEERS)
    times = (
        f"{1e6 * one.seconds:,.0f}" if one.seconds else one.status for one in measured.values()
    )
    ratios = (f"{a / b:.2f}" if a and b else "-" for a, b in [(peer, ours), (ours, forward)])
    return [name, *times, *ratios]


def parse(words):
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("--device", help="a CUDA device or a CPU; by default the best")
    add("--database", type=Path, help="where records are found")
    add("--match", action="append", metavar="GLOB", help="cases of operators.yaml; may be repeated")
    add("--scale", type=float, metavar="X", help="multiply the number of elements by this")
    add("--sides", nargs="+", choices=OURS + PEERS, default=OURS + PEERS)
    add("--jobs", type=int, default=1, metavar="N", help="processes that first fill the caches")
    add("--output", type=Path, metavar="FILE", help="write JSON here after each case")
    return parser.parse_args(words)


def run(options, command):
    device = operators.open_device(options.device)
    options.scale = options.scale or operators.DEFAULT_SCALE[device.kind]
    names = [spec.name for spec in operators.select(options.match or ["bp5_p7", "wave_p3"])]
    if options.jobs > 1:
        fill_caches(names, options)
    heading, cases = {"command": command, "versions": package_versions(), "device": device.name}, {}
    for name in names:
        cases[name] = measure(name, options)
        if options.output:
            plain = {n: {s: asdict(one) for s, one in case.items()} for n, case in cases.items()}
            options.output.write_text(json.dumps(heading | {"cases": plain}))
    print("Times are in µs.")
    columns = ["case", *options.sides, "peer/ours", "ours/forward"]
    print_table(columns, [row(*item) for item in cases.items()], range(1, len(columns)))
    ours = (case[side] for case in cases.values() for side in case if side in OURS)
    return int(any(one.status == Status.FAILED for one in ours))


if __name__ == "__main__":
    try:
        sys.exit(run(parse(sys.argv[1:]), shlex.join(["python", *sys.argv])))
    except (FeinsumError, OSError) as error:
        sys.exit(f"error: {error}")
