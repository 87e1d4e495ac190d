"""Time the canonical form, without its cache: `python benchmarks/canonical_form.py`."""

import statistics
import time
from collections.abc import Sequence

from feinsum.canonical.form import compute_form
from feinsum.expr import BatchedEinsum, array, batched_einsum

REPEATS = 25


def gradient(operands: Sequence[tuple[int, int]]) -> BatchedEinsum:
    """A DG gradient with a row for each pair of an operator's and a field's number."""
    jacobian = array("J", (3, 3, "E"))
    rows = [
        [jacobian, array(f"D{operator}", (3, 35, 35)), array(f"u{field}", ("E", 35))]
        for operator, field in operands
    ]
    return batched_einsum("xre,rij,ej->xei", rows)


CASES = {
    "3-row gradient": ([(0, field) for field in range(3)], 2),
    "64 symmetric rows": ([(0, field) for field in range(64)], 50),
    "5x3 grid of shared operands": ([(d, field) for d in range(5) for field in range(3)], 50),
}


def milliseconds(expr: BatchedEinsum) -> float:
    start = time.perf_counter()
    compute_form(expr)
    return 1e3 * (time.perf_counter() - start)


def main() -> None:
    print(f"{'case':30}{'median ms':>10}{'target ms':>11}")
    for name, (operands, target) in CASES.items():
        median = statistics.median(milliseconds(gradient(operands)) for _ in range(REPEATS))
        print(f"{name:30}{median:10.2f}{target:11}")


if __name__ == "__main__":
    main()
