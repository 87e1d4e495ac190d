"""Spaces for `e,e->e` whose candidates go wrong on purpose. Workers import them by name."""

import os
import signal
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from feinsum.errors import IllegalScheduleError
from feinsum.expr import array, einsum
from feinsum.recipe import ENTRY_POINT, Argument, Code, Grid, Launch, Recipe, Scratch, source_digest
from feinsum.spaces.base import Assessment, Space
from feinsum.store import Outcome
from feinsum.tuning.workers.timer import Timer, Timing

PRODUCT = einsum("e,e->e", array("a", ("E",)), array("b", ("E",)))
SIZES = {"E": 4096}

_BODIES = {
    "right": "if (e < n) out[e] = a[e] * b[e];",
    "also_right": "if (e < n) out[e] = b[e] * a[e];",
    "sluggish": """if (e < n) {
        double x = a[e];
        for (int k = 0; k < 3000; k++) x = x * b[e] + 1;
        out[e] = x == 0.123 ? x : a[e] * b[e]; }""",
    "half": "if (e < n / 2) out[e] = a[e] * b[e];",
    "whole_tiles": "if (e < n / 64 * 64) out[e] = a[e] * b[e];",
    "overrun": "out[e] = e < n ? a[e] * b[e] : 0;",
    "imprecise": "if (e < n) out[e] = (float) (a[e] * b[e]);",
    "spoils_input": "if (e < n) out[e] = a[e] = 0;",
    "segfault": "out[e + (n << 40)] = 0;",
    "endless": "while (((volatile GLOBAL double *) a)[0] < 2) {} out[0] = 0;",
    "syntax": "this is not C",
}
_HEADS = {
    "opencl": "#define GLOBAL __global\n#define ENTRY get_global_id(0)\n__kernel",
    "cuda": '#define GLOBAL\n#define ENTRY (blockIdx.x * 64 + threadIdx.x)\nextern "C" __global__',
}


def toy_code(expr, device, kind):
    source = (
        f"{_HEADS[device.backend]} void {ENTRY_POINT}"
        "(GLOBAL double *a, GLOBAL double *b, GLOBAL double *out, long n)"
        f"{{ long e = ENTRY; {_BODIES[kind]} }}"
    )
    places = [("input", 0), ("input", 1), ("output", 0), ("size", 0)]
    arguments = tuple(Argument(*place) for place in places)
    launch = Launch(source_digest(source), Grid(expr.size_parameters, 64), 64, 0, arguments)
    return Code(Recipe((launch,)), {launch.kernel: source})


def is_of_kind(code, kind):
    return any(_BODIES[kind] in source for source in code.sources.values())


def _with_huge_scratch(code):
    [launch] = code.recipe.launches
    a, b, _, n = launch.arguments
    first = replace(launch, arguments=(a, b, Argument("scratch", 0), n))
    return replace(code, recipe=Recipe((first, launch), (Scratch((2**50,), 8),)))


class Toy(Space):
    name = "toy"
    version = 1
    kinds: ClassVar = ("right", "also_right", "sluggish")

    def applies(self):
        return True

    def parameters(self):
        return {"kind": self.kinds}

    def assess(self, params):
        return Assessment(dict(params), 1.0)

    def starting_points(self, seed=0):
        return [{"kind": kind} for kind in self.kinds]

    def generate(self, params):
        print("stray output")
        match params["kind"]:
            case "illegal":
                raise IllegalScheduleError("too late to tell")
            case "raises":
                raise KeyError("no such iname")
            case "aborts":
                os.write(2, b"last words")
                os.abort()
            case "hangs":
                time.sleep(600)
            case "exhausts_host":
                bytearray(2**60)
            case "is_killed":  # as by the kernel, when the host's memory runs out
                os.kill(os.getpid(), signal.SIGKILL)
            case "exhausts_device":
                return _with_huge_scratch(toy_code(self.expr, self.device, "right"))
        return toy_code(self.expr, self.device, params["kind"])


class BadBuilds(Toy):
    kinds = ("illegal", "raises", "syntax", "aborts", "right")


class BadRuns(Toy):
    kinds = ("right", "segfault", "endless", "half", "also_right")


class Greedy(Toy):
    kinds = ("exhausts_host", "is_killed", "exhausts_device", "right")


class StallsIfTold(Toy):
    """Hangs in a process with TOY_STALL, after creating the file that it names."""

    def generate(self, params):
        if marker := os.environ.get("TOY_STALL"):
            Path(marker).touch()
            time.sleep(600)
        return super().generate(params)


class Stalls(Toy):
    kinds = ("right", "hangs", "also_right")


class Hopeless(Toy):
    kinds = ("half", "syntax")


class SluggishDefault(Toy):
    kinds = ("sluggish", "right")


class SteadyTimer(Timer):
    """Runs and checks kernels, but by a made-up clock, so that no load can change who wins."""

    _clock = 0.0
    """The timers of a process share it, as they share their back end."""

    def __init__(self, device):
        super().__init__(device)
        backend = self._backend
        backend.time = partial(self._elapsed, partial(type(backend).time, backend))

    def _elapsed(self, run_and_wait, enqueue):
        start = self._clock
        run_and_wait(enqueue)
        return round(self._clock - start, 9)

    def _load(self, built):
        loaded = super()._load(built)
        run = loaded.run

        def run_and_tick(*arguments):
            run(*arguments)
            SteadyTimer._clock += _made_up_seconds(built.code)

        loaded.run = run_and_tick
        return loaded


def _made_up_seconds(code):
    if is_of_kind(code, "sluggish"):
        return 1e-2
    return 1e-3 if code.recipe.gemms else 2e-3


class FreakTimer(SteadyTimer):
    """Gives the first candidate an impossibly good time."""

    fooled = False

    def _verify_and_time(self, recipe, best_seconds):
        if self.fooled:
            return super()._verify_and_time(recipe, best_seconds)
        self.fooled = True
        return Timing(Outcome.OK, 1e-9)
