"""Time the canonical form, and how costs grow with rows: `python benchmarks/canonical_form.py`."""

import itertools
import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from feinsum import query
from feinsum.canonical.form import compute_form
from feinsum.errors import LimitError
from feinsum.expr import BatchedEinsum, array, batched_einsum
from feinsum.plan import count_work
from feinsum.store import Database

REPEATS = 25
ROWS = (100, 1_000, 10_000)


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


def tangle(rows: int) -> list[tuple[int, int]]:
    """Each operator and field is in four rows, at random: all look alike, and none are."""
    count, generator = rows // 4, random.Random(0)
    pairs: set[tuple[int, int]] = set()
    while len(pairs) < rows:
        pairs = {
            pair for _ in range(4) for pair in enumerate(generator.sample(range(count), count))
        }
    return sorted(pairs)


def grid(operators: int, rows: int) -> list[tuple[int, int]]:
    return list(itertools.product(range(operators), range(rows // operators)))


SHARING: dict[str, Callable[[int], list[tuple[int, int]]]] = {
    "one operator": partial(grid, 1),
    "an operator for each row": lambda rows: [(row, row) for row in range(rows)],
    "5 operators x fields": partial(grid, 5),
    "a square grid": lambda rows: grid(math.isqrt(rows), rows),
    "a random regular tangle": tangle,
}


def milliseconds(function: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    function(*arguments)
    return 1e3 * (time.process_time() - start)


def costs(operands: Sequence[tuple[int, int]], database: Path) -> str:
    """Of the first call of each kind, since later ones are cached."""
    expr, start = gradient(operands), time.process_time()
    try:
        times = [milliseconds(compute_form, expr)]
    except LimitError:
        return f"   refused after {1e3 * (time.process_time() - start):.0f} ms"
    times += [
        milliseconds(gradient, operands),
        milliseconds(count_work, expr, {"E": 1000}),
        milliseconds(query, expr, "cpu", database),
    ]
    return "".join(f"{each:12.1f}" for each in times)


def main() -> None:
    print(f"{'case':30}{'median ms':>10}{'target ms':>11}")
    for name, (operands, target) in CASES.items():
        expr = gradient(operands)
        median = statistics.median(milliseconds(compute_form, expr) for _ in range(REPEATS))
        print(f"{name:30}{median:10.2f}{target:11}")
    print(f"\n{'ms':26}{'rows':>7}{'canonical':>12}{'build':>12}{'plan':>12}{'query':>12}")
    with tempfile.TemporaryDirectory() as folder:
        with Database.open_for_writing(database := Path(folder, "feinsum.db")):
            pass
        costs([(0, 0)], database)  # imports, and finds the device
        for (name, pattern), rows in itertools.product(SHARING.items(), ROWS):
            operands = pattern(rows)
            print(f"{name:26}{len(operands):7}{costs(operands, database)}")


if __name__ == "__main__":
    main()
