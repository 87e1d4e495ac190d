"""Kernels such as users of loopy write."""

import loopy as lp
import numpy as np
from pymbolic import evaluate

from feinsum.bridge import Scheduled

APPLY_DOMAIN = "{[e,i,j]: 0<=e<E and 0<=i<6 and 0<=j<5}"
APPLY = "sum(j, D[i,j] * u[e,j])"


def make_kernel(domains, instructions, data=(), dtypes=None, **options):
    """Input arrays are float64 unless `dtypes` says otherwise, and names of `idx` are int32."""
    t_unit = lp.make_kernel(domains, instructions, [*data, ...], lang_version=(2018, 2), **options)
    kernel = lp.expand_subst(t_unit).default_entrypoint
    usual = {
        argument.name: np.int32 if argument.name.startswith("idx") else np.float64
        for argument in kernel.args
        if argument.dtype is None and argument.name in kernel.get_read_variables()
        if argument.name not in kernel.outer_params()
    }
    return lp.add_dtypes(t_unit, {**usual, **(dtypes or {})})


def random_arguments(t_unit, **sizes):
    """For every input. Index arrays hold numbers below the least size."""
    generator = np.random.default_rng(0)
    kernel, arguments = t_unit.default_entrypoint, {}
    for argument in kernel.args:
        if argument.name in sizes:
            arguments[argument.name] = np.int32(sizes[argument.name])
        elif argument.is_input:
            dtype, shape = argument.dtype.numpy_dtype, getattr(argument, "shape", ())
            real, imaginary = generator.uniform(-1, 1, (2, *evaluate(shape, sizes)))
            if argument.name.startswith("idx"):
                real = abs(real) * min(sizes.values())
            elif dtype.kind in "iub":
                real = np.trunc(real * (1.5 if dtype.kind == "b" else 100))
            value = np.array(real + 1j * imaginary if dtype.kind == "c" else real).astype(dtype)
            arguments[argument.name] = value[()] if isinstance(argument, lp.ValueArg) else value
    return arguments


def schedules_in(t_unit):
    """The space and the parameters of each distinct schedule, in order."""
    instructions = t_unit.default_entrypoint.instructions
    tags = (tag for one in instructions for tag in one.tags_of_type(Scheduled))
    return [
        (space, dict(params)) for space, params in dict.fromkeys((t.space, t.params) for t in tags)
    ]
