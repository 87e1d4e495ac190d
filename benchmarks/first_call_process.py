"""The process in which first_call.py times one call. It must not import feinsum beforehand."""

import json
import math
import pickle
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

_FILES_OF_PHASES = {
    "imports": r"<frozen importlib",
    "compiling": r"feinsum/backends/",
    "generation": r"/loopy/|feinsum/codegen/emit|feinsum/kernels/(\w+/kernel|nest|fused/group)\.py",
    "default_point": r"feinsum/spaces/",
    "other": "",
}
"""A moment belongs to the first of these phases that has a file on the stack."""
PHASES = tuple(_FILES_OF_PHASES)
_SECONDS_BETWEEN_LOOKS = 0.01


class Operand(NamedTuple):
    shape: tuple[int, ...]
    dtype: str
    bound: int | None
    """The entries of an index array stay below this."""


class Call(NamedTuple):
    device: str
    operands: Mapping[str, Operand]
    scalars: Sequence[str]
    sizes: Mapping[str, int]
    pickled_expr: bytes
    einsum: tuple[str, Sequence[str]] | None
    """These are the subscripts and the operands' names, if `contract` can take the call."""


def make_array(xp: Any, operand: Operand) -> Any:
    if operand.bound:
        entries = xp.arange(math.prod(operand.shape)) % operand.bound
        return entries.astype(operand.dtype).reshape(operand.shape)
    is_numpys = operand.dtype != "bfloat16"
    dtype = operand.dtype if is_numpys else import_module("ml_dtypes").bfloat16
    return xp.zeros(operand.shape, dtype)


def prepare(call: Call, arrays: Mapping[str, Any]) -> Callable[[], object]:
    import feinsum as fe

    if call.einsum:
        subscripts, names = call.einsum
        return lambda: fe.contract(subscripts, *(arrays[name] for name in names))
    device = "cuda:0" if call.device == "cuda" else "cpu"
    kernel = fe.compile(pickle.loads(call.pickled_expr), device).bind(sizes=call.sizes)
    return lambda: kernel(**arrays, **dict.fromkeys(call.scalars, 1))


@contextmanager
def watching() -> Iterator[dict[str, float]]:
    """Share out this thread's seconds among the phases. Wrapping them would import them early."""
    seconds, watched, ended = dict.fromkeys(PHASES, 0.0), threading.get_ident(), threading.Event()

    def watch() -> None:
        last = time.perf_counter()
        while not ended.wait(_SECONDS_BETWEEN_LOOKS):
            stack = traceback.walk_stack(sys._current_frames()[watched])
            files = "\n".join({frame.f_code.co_filename for frame, _ in stack})
            phase = next(name for name, its in _FILES_OF_PHASES.items() if re.search(its, files))
            seconds[phase] += (now := time.perf_counter()) - last
            last = now

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield seconds
    finally:
        ended.set()
        watcher.join()


def main() -> None:
    call = pickle.load(sys.stdin.buffer)
    xp = import_module("cupy" if call.device == "cuda" else "numpy")
    wait = xp.cuda.Device().synchronize if call.device == "cuda" else bool
    arrays = {name: make_array(xp, operand) for name, operand in call.operands.items()}
    wait()
    with watching() as phases:
        start, processor_start = time.perf_counter(), time.process_time()
        run = prepare(call, arrays)
        run()
        wait()
        first, processor = time.perf_counter() - start, time.process_time() - processor_start
    start = time.perf_counter()
    run()
    wait()
    second = time.perf_counter() - start
    totals = {"waited": first - second, "first": first, "second": second, "processor": processor}
    print(json.dumps(totals | phases))
