"""Each side of the gradient benchmark. The loss is half the squared norm of all results."""

from contextlib import contextmanager
from functools import cached_property, partial

import operators_peers as peers
from operators_cases import Case
from operators_sides import JAX, TORCH

import feinsum as fe
from feinsum.bench.clock import Contender
from feinsum.bench.peers import import_peer, open_jax
from feinsum.expr.program.printing import format_statement

OURS = FORWARD, EAGER, COMPILED, FUSED = "forward", "eager", "compiled", "fused"
PEERS = TORCH, JAX
_TOLERANCE = 1e-11


def entries(side, workload, database):
    """The side's ways, by name. Each takes a case, and gives a context with a contender."""
    if side in PEERS:
        start = _jax if side == JAX else _torch
        return {
            name: partial(start, formulation=one) for name, one in workload.formulations.items()
        }
    start = {FORWARD: _forward, EAGER: _eager, COMPILED: _compiled, FUSED: _fused}[side]
    return {"feinsum": partial(start, database=database)}


def open_case(spec, side, scale, device):
    return (Case if side == FORWARD else GradientCase)(spec, scale, device)


class GradientCase(Case):
    """Its results are the loss, and the gradient by each array of the solver's state."""

    @cached_property
    def tensors(self):
        """As tensors, scalars are not compiled into a peer's code."""
        torch, scalars = import_peer("torch"), self.scalars.items()
        arrays = self.arrays | {name: self.xp.asarray(value) for name, value in scalars}
        return {name: torch.from_dlpack(array) for name, array in arrays.items()}

    def by_autograd(self, loss):
        """Return a contender for `loss`, which takes the state by name."""
        grad = import_peer("torch").autograd.grad
        state = {name: self.tensors[name].detach().requires_grad_() for name in self.workload.state}

        def call():
            value = loss(**state)
            return [value.detach(), *grad(value, list(state.values()))]

        return Contender(call, self.wait, self.xp.from_dlpack)

    def find_fault(self, results):
        names = ["the loss", *(f"the gradient by {name}" for name in self.workload.state)]
        for name, found, expected in zip(names, results, self._expected, strict=True):
            error = float(abs(found - expected).max() / abs(expected).max())
            if found.shape != expected.shape or not error < _TOLERANCE:
                return f"{name} is off by {error:.2g} of its largest entry"
        return None

    @cached_property
    def _expected(self):
        """They come from PyTorch's own operators, call by call."""
        torch = import_peer("torch")
        operator = partial(next(iter(self.workload.formulations.values())), peers.Torch(torch))
        results = self.by_autograd(lambda **state: _loss(operator(**self.tensors | state))).call()
        torch.cuda.empty_cache()
        return list(map(self.xp.from_dlpack, results))


def _loss(results):
    return sum((result * result).sum() for result in results) / 2


def _bound(case, expr, database):
    fixed = {name: one for name, one in case.arrays.items() if name not in case.workload.state}
    return fe.compile(expr, case.device, database).bind(**fixed, **case.scalars)


@contextmanager
def _forward(case, database):
    state = {name: case.arrays[name] for name in case.workload.state}
    call = partial(_bound(case, case.spec.expr, database), **state)
    yield Contender(call, case.wait, case.xp.asarray)


@contextmanager
def _eager(case, database):
    """Of PyTorch's ways to write the loss, this one passes over memory least."""
    kernel, squared = (
        _bound(case, case.spec.expr, database),
        import_peer("torch").nn.MSELoss(reduction="sum"),
    )
    zero = case.tensors[case.workload.state[0]].new_zeros(())
    yield case.by_autograd(lambda **x: sum(squared(y, zero.expand_as(y)) for y in kernel(**x)) / 2)


@contextmanager
def _compiled(case, database):
    kernel = _bound(case, case.spec.expr, database)
    with _compiler() as compiled:
        yield case.by_autograd(compiled(lambda **state: _loss(kernel(**state))))


@contextmanager
def _fused(case, database):
    """The loss is one more statement of the program."""
    expr, terms = case.spec.expr, []
    for result in expr.results:
        axes = ",".join("ijklmn"[: len(result.shape)])
        terms.append(f"sum(({axes},), {result.name}[{axes}] * {result.name}[{axes}])")
    lines = [*map(format_statement, expr.statements), f"loss = ({' + '.join(terms)}) / 2"]
    outputs = ["loss", *(result.name for result in expr.results)]
    kernel = _bound(case, fe.program("\n".join(lines), expr.declarations, outputs), database)
    yield case.by_autograd(lambda **state: kernel(**state).loss)


@contextmanager
def _torch(case, formulation):
    """One graph has both passes, so that the compiler may fuse across them as jax.jit may."""
    torch, names = import_peer("torch"), case.workload.state
    from torch.fx.experimental.proxy_tensor import make_fx

    def both(*tensors):
        inputs = dict(zip(case.tensors, tensors, strict=True))
        state = {name: inputs.pop(name) for name in names}
        loss = partial(_peer_loss, partial(formulation, peers.Torch(torch)), inputs)
        gradients, value = torch.func.grad_and_value(loss)(state)
        return [value, *(gradients[name].contiguous() for name in names)]

    tensors = list(case.tensors.values())
    with _compiler() as compiled:
        call = partial(compiled(make_fx(both, tracing_mode="fake")(*tensors)), *tensors)
        yield Contender(call, case.wait, case.xp.from_dlpack)


@contextmanager
def _compiler():
    torch, options = import_peer("torch"), {"autotune_local_cache": False}
    try:
        yield partial(torch.compile, fullgraph=True, dynamic=False, options=options)
    finally:
        torch.compiler.reset()
        torch.cuda.empty_cache()


@contextmanager
def _jax(case, formulation):
    (jax, place), names = open_jax(case.device), case.workload.state
    arrays = {name: jax.numpy.from_dlpack(array) for name, array in case.arrays.items()}
    inputs = jax.device_put(arrays | case.scalars, place)
    state = {name: inputs.pop(name) for name in names}

    def both(inputs, state):
        loss = partial(_peer_loss, partial(formulation, peers.Jax(jax.numpy)), inputs)
        value, gradients = jax.value_and_grad(loss)(state)
        return [value, *(gradients[name] for name in names)]

    call = partial(jax.jit(both).lower(inputs, state).compile(), inputs, state)
    yield Contender(call, jax.block_until_ready, case.xp.from_dlpack)


def _peer_loss(operator, inputs, state):
    return _loss(operator(**inputs, **state))
