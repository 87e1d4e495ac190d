"""Time kernels inside `jax.jit` against direct calls: `python benchmarks/jax_overhead.py`.

Direct calls are on NumPy's or CuPy's arrays, and make new results. A call is timed alone, with a
wait for its end; as one of many back to back; and as a step of a loop within one `jit`.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jax
import numpy as np

import feinsum as fe

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

SMOOTH = fe.program(
    "v[e,i] = u[e,i] + dt * sum(j, D[i,j] * u[e,j])",
    arrays={
        name: {"shape": shape, "dtype": "float32"}
        for name, shape in {"u": ("E", 32), "D": (32, 32), "dt": ()}.items()
    },
)
ELEMENTS = {"cpu": [100, 30_000, 400_000], "cuda": [100, 11_000_000]}
STEPS = 20


def median_seconds(calls: Sequence[Callable[[], Any]], rounds: int = 31) -> list[float]:
    """Take turns, so that a change of the machine's load meets all of them."""

    def seconds(call: Callable[[], Any]) -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    _, *times = (list(map(seconds, calls)) for _ in range(rounds + 1))
    return list(map(statistics.median, zip(*times, strict=True)))


def compare(platform: str, elements: int) -> list[float]:
    """Return the seconds of a call: direct and jitted alone, then back to back, and in a loop."""
    rng = np.random.default_rng(0)
    kernel = fe.compile(SMOOTH, platform).bind(D=rng.random((32, 32), "float32"))
    u: Any = np.tile(rng.random((100, 32), "float32"), (elements // 100, 1))
    state = jax.device_put(u, jax.devices(platform)[0])
    wait: Callable[[], Any] = bool
    if platform == "cuda":
        import cupy

        u, wait = cupy.asarray(u), cupy.cuda.Device().synchronize

    def step(u: Any) -> Any:
        return kernel(u=u, dt=1e-9).v

    def repeat(function: Callable[[Any], Any], u: Any, count: int) -> None:
        for _ in range(count):
            u = function(u)
        u.block_until_ready() if isinstance(u, jax.Array) else wait()

    @jax.jit
    def loop(u: Any) -> Any:
        """The steps come in pairs, or XLA would copy each result back into the loop's state."""
        return jax.lax.fori_loop(1, STEPS // 2, lambda _, u: step(step(u)), step(step(u)))

    sides = [(step, u), (jax.jit(step), state)]
    alone = median_seconds([partial(repeat, *side, 1) for side in sides])
    many = [*(partial(repeat, *side, STEPS) for side in sides), partial(repeat, loop, state, 1)]
    return [*alone, *(seconds / STEPS for seconds in median_seconds(many, 7))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=list(ELEMENTS), default="cpu")
    platform = parser.parse_args().device
    titles = ["elements", "alone, us", "jit", "of many, us", "jit", "in a loop"]
    print(*(f"{title:>12}" for title in titles))
    for elements in ELEMENTS[platform]:
        times = (f"{1e6 * seconds:12.0f}" for seconds in compare(platform, elements))
        print(f"{elements:12,}", *times, flush=True)
    plain, tiny = jax.jit(lambda x: x + 1), jax.device_put(0.0, jax.devices(platform)[0])
    (seconds,) = median_seconds([lambda: plain(tiny).block_until_ready()])
    print(f"JAX's own `x + 1` alone: {1e6 * seconds:.0f} us")


if __name__ == "__main__":
    main()
