"""Time kernels inside `jax.jit` against direct calls: `python benchmarks/jax_overhead.py`.

A direct call is on NumPy's or CuPy's arrays. A single call makes a new result and is waited for; a
loop of direct calls goes round two arrays with `out=`.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable, Sequence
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
ELEMENTS = {"cpu": [100, 100_000, 400_000], "cuda": [100, 10_000_000]}
STEPS = 10


def median_seconds(calls: Sequence[Callable[[], Any]], rounds: int = 31) -> list[float]:
    """Take turns, so that a change of the machine's load meets all of them."""

    def seconds(call: Callable[[], Any]) -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    _, *times = (list(map(seconds, calls)) for _ in range(rounds + 1))
    return list(map(statistics.median, zip(*times, strict=True)))


def compare(platform: str, elements: int) -> list[float]:
    """Return the seconds of a direct call, of a jitted one, and of each in a loop of steps."""
    rng = np.random.default_rng(0)
    kernel = fe.compile(SMOOTH, platform).bind(D=rng.random((32, 32), "float32"))
    u: Any = np.tile(rng.random((100, 32), "float32"), (elements // 100, 1))
    state = jax.device_put(u, jax.devices(platform)[0])
    wait: Callable[[], Any] = bool
    if platform == "cuda":
        import cupy

        u, wait = cupy.asarray(u), cupy.cuda.Device().synchronize
    pair = u, u.copy()

    def step(u: Any) -> Any:
        return kernel(u=u, dt=1e-9).v

    def direct() -> None:
        step(u)
        wait()

    def direct_loop() -> None:
        for number in range(STEPS):
            kernel(u=pair[number % 2], dt=1e-9, out=(pair[1 - number % 2],))
        wait()

    once = jax.jit(step)
    loop = jax.jit(lambda u: jax.lax.fori_loop(0, STEPS, lambda _, u: step(u), u, unroll=2))
    single = median_seconds([direct, lambda: once(state).block_until_ready()])
    looped = median_seconds([direct_loop, lambda: loop(state).block_until_ready()], 9)
    return [*single, *(seconds / STEPS for seconds in looped)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=list(ELEMENTS), default="cpu")
    platform = parser.parse_args().device
    print(f"{'elements':>10}{'direct, us':>14}{'jit':>8}{'in a loop, us':>16}{'jit':>8}")
    for elements in ELEMENTS[platform]:
        direct, jitted, in_loop, in_jitted_loop = compare(platform, elements)
        print(
            f"{elements:10,}{1e6 * direct:14.0f}{jitted / direct:7.2f}x"
            f"{1e6 * in_loop:16.0f}{in_jitted_loop / in_loop:7.2f}x",
            flush=True,
        )


if __name__ == "__main__":
    main()
