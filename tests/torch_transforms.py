"""PyTorch's transformations, each from a function of one tensor to another such function."""

from functools import partial

import pytest

torch = pytest.importorskip("torch")
func, forward_ad, functional = torch.func, torch.autograd.forward_ad, torch.autograd.functional


def make_fx(function, **options):
    from torch.fx.experimental.proxy_tensor import make_fx

    return make_fx(function, **options)


def direction(x):
    return torch.arange(1, x.numel() + 1, dtype=x.dtype, device=x.device).reshape(x.shape) / 4


def by_vjp(f, x):
    y, pull_back = func.vjp(f, x)
    return pull_back(direction(y) + y)[0]


def by_duals(f, x):
    with forward_ad.dual_level():
        return forward_ad.unpack_dual(f(forward_ad.make_dual(x, direction(x)))).tangent


def by_backward(f, x):
    x = x if x.requires_grad else x.clone().requires_grad_()
    return torch.autograd.grad(f(x).sin().sum(), x, create_graph=True)[0]


def by_jacobian(f, x, **options):
    return functional.jacobian(f, x, vectorize=True, **options)


def compiled(f, backend):
    return torch.compile(lambda x: f(x), backend=backend)


TRANSFORMS = {
    "grad": lambda f: func.grad(lambda x: f(x).sin().sum()),
    "vjp": lambda f: lambda x: by_vjp(f, x),
    "jvp": lambda f: lambda x: func.jvp(f, (x,), (direction(x),))[1],
    "vmap": lambda f: lambda x: func.vmap(f, in_dims=1)(torch.stack([x, x * x], 1)),
    "linearize": lambda f: lambda x: func.linearize(f, x)[1](direction(x)),
    "forward_ad": lambda f: lambda x: by_duals(f, x),
    "compile": partial(compiled, backend="aot_eager"),
}
FURTHER = {
    "dynamo": partial(compiled, backend="eager"),
    "backward": lambda f: lambda x: by_backward(f, x),
    "jacfwd": func.jacfwd,
    "jacrev": func.jacrev,
    "hessian": func.hessian,
    "functionalize": func.functionalize,
    "jacobian": lambda f: partial(by_jacobian, f, create_graph=True),
    "forward_jacobian": lambda f: partial(by_jacobian, f, strategy="forward-mode"),
    "make_fx": lambda f: lambda x: make_fx(lambda y: f(y))(x.detach() + 1)(x),
    "pre_dispatch": lambda f: lambda x: make_fx(lambda y: f(y), pre_dispatch=True)(x + 1)(x),
}
EVERY = TRANSFORMS | FURTHER
