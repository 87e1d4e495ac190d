"""The text by which a traced graph names a kernel, since its operators take no objects."""

import json
from dataclasses import asdict
from functools import cache

from feinsum.errors import ArgumentError
from feinsum.expr.program import computation_from_json
from feinsum.runtime.kernel import BY_TOKEN, Kernel, compile

_TRACED: dict[str, Kernel] = {}
"""A graph does not say when it is done with a kernel, so those that were traced stay alive."""


def local_key(kernel: Kernel) -> str:
    """Return a key that holds in this process."""
    _TRACED[kernel._token] = kernel
    return kernel._token


def portable_key(kernel: Kernel) -> str:
    """Return a key from which another process can compile an unbound kernel again."""
    allowed, stored, deterministic = kernel._options
    database = str(stored.database) if stored and stored.database else None
    options = {"device": str(kernel.device), "database": database, "deterministic": deterministic}
    return json.dumps([local_key(kernel), kernel.expr.to_json(), options | asdict(allowed)])


def kernel_for(key: str) -> Kernel:
    if key.startswith("["):
        return _from_portable_key(key)
    if kernel := BY_TOKEN.get(key):
        return kernel
    raise ArgumentError(
        "this graph calls a kernel of another process: to save one, use torch.export with "
        "strict=False"
    )


@cache
def _from_portable_key(key: str) -> Kernel:
    token, expr, options = json.loads(key)
    return BY_TOKEN.get(token) or compile(computation_from_json(expr), **options)
