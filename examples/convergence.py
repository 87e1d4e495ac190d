"""The command line of the example solvers, which checks that their error falls as theory says."""

import argparse
import math
from importlib import import_module


def check(solve, description, cells, order):
    """Compare the errors that `solve(xp, cells, order)` returns on two meshes."""
    parser = argparse.ArgumentParser(description=description.partition("\n")[0])
    parser.add_argument("--cupy", action="store_true", help="run on the GPU")
    parser.add_argument("--cells", type=int, default=cells, help="to a side of the coarser cube")
    parser.add_argument("--order", type=int, default=order, help="of the polynomials")
    options = parser.parse_args()
    if options.cells < 3 or options.order < 1:
        parser.error("it takes at least 3 cells and order 1")
    xp, errors = import_module("cupy" if options.cupy else "numpy"), []
    for count in (options.cells, 2 * options.cells):
        errors.append(solve(xp, count, options.order))
        print(f"{count:3} cells a side: error {errors[-1]:.3e}")
    observed = math.log2(errors[0] / errors[1])
    print(f"order {observed:.2f}; on fine meshes it tends to at least {options.order + 0.5}")
    assert observed > options.order


def distance(found, exact):
    """The root of the mean square of the difference."""
    return math.sqrt(((found - exact) ** 2).mean())
