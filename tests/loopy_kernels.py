"""Kernels such as users of loopy write."""

import re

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


def as_pytato_emits(arrays, stores):
    """`arrays` has each name's shape. A store is a target and a formula of `i0`, `i1` and so on.

    `sum(j:6, ...)` sums over a `j` of length 6. Names that begin with `out` are the outputs.
    """
    domains, lines, temporaries = [], [], []
    for target, formula in stores.items():
        inames = [f"{target}_dim{axis}" for axis in range(len(arrays[target]))]
        loops, bounds = f"inames={':'.join(inames)}" if inames else "id_prefix=scalar", []
        if inames:
            box = " and ".join(map("0 <= {} < {}".format, inames, arrays[target]))
            domains.append(f"{{[{', '.join(inames)}]: {box}}}")
        if summed := dict(re.findall(r"(\w+):(\w+)", formula)):
            names = [f"{target}_{index}" for index in summed]
            box = " and ".join(f"{name}_lbound <= {name} < {name}_ubound" for name in names)
            domains.append(f"{{[{', '.join(names)}]: {box}}}")
            for name, length in zip(names, summed.values(), strict=True):
                bounds += [(f"{name}_lbound", 0), (f"{name}_ubound", length)]
            formula = re.sub(rf"\b({'|'.join(summed)})\b(:\w+)?", rf"{target}_\1", formula)
        lines += [f"{name} = {value} {{{loops}}}" for name, value in bounds]
        temporaries += [lp.TemporaryVariable(name, np.int64, ()) for name, _ in bounds]
        formula = re.sub(r"\bi(\d)\b", rf"{target}_dim\1", formula)
        entry = f"{target}[{', '.join(inames)}]" if inames else target
        lines.append(f"{entry} = {formula} {{id={target}_store}}")

    def declared(name, shape):
        dtype = np.int32 if name.startswith("idx") else np.float64
        if name not in stores:
            return lp.GlobalArg(name, dtype, shape, offset=lp.auto)
        if name.startswith("out"):
            return lp.GlobalArg(name, dtype, shape, is_input=False)
        return lp.TemporaryVariable(name, dtype, shape, lp.AddressSpace.GLOBAL)

    data = [*map(declared, arrays, arrays.values()), *temporaries]
    options = lp.Options(enforce_array_accesses_within_bounds="no_check")
    return make_kernel(domains, lines, data, options=options)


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
                real = abs(real) * min(sizes.values(), default=1000)
            elif dtype.kind in "iub":
                real = np.trunc(real * (1.5 if dtype.kind == "b" else 100))
            value = np.array(real + 1j * imaginary if dtype.kind == "c" else real).astype(dtype)
            arguments[argument.name] = value[()] if isinstance(argument, lp.ValueArg) else value
    return arguments


def launches_in(t_unit):
    instructions = t_unit.default_entrypoint.instructions
    return 1 + sum(getattr(one, "synchronization_kind", "") == "global" for one in instructions)


def schedules_in(t_unit):
    """The space and the parameters of each distinct schedule, in order."""
    instructions = t_unit.default_entrypoint.instructions
    tags = (tag for one in instructions for tag in one.tags_of_type(Scheduled))
    return [
        (space, dict(params)) for space, params in dict.fromkeys((t.space, t.params) for t in tags)
    ]


def wave_unit(elements):
    """Two fields on triangles, with traces, an upwind flux, derivatives and lifts."""
    volume, faces = (elements, 6), (3 * elements, 3)
    arrays = {"D": (2, 6, 6), "L": (6, 3, 3), "J": (2, elements, 1), "normal": (3 * elements, 1)}
    arrays |= {"idx_face": (3 * elements,), "idx_node": (3, 3)}
    stores = {}
    for field in "uv":
        arrays |= dict.fromkeys([field, f"d{field}", f"lift_{field}", f"out_{field}"], volume)
        arrays |= dict.fromkeys([f"trace_{field}", f"jump_{field}"], faces)
        stores[f"trace_{field}"] = (
            f"0.0 + {field}[i0 % {elements}, idx_node[i0 // {elements}, i1] % 6]"
        )
        beyond = f"trace_{field}[idx_face[i0] % {3 * elements}, 2 - i1]"
        stores[f"jump_{field}"] = f"0.5 * ({beyond} - trace_{field}[i0,i1])"
        stores[f"d{field}"] = f"sum([r:2, j:6], J[r,i0,0] * D[r,i1,j] * {field}[i0,j])"
    for field, other in ("uv", "vu"):
        face = f"f * {elements} + i0"
        jumps = f"jump_{field}[{face}, k] + normal[{face}, 0] * jump_{other}[{face}, k]"
        flux = f"({jumps} if idx_face[{face}] % 7 > 0 else -2 * trace_{field}[{face}, k])"
        stores[f"lift_{field}"] = f"sum([f:3, k:3], L[i1,f,k] * {flux})"
        stores[f"out_{field}"] = f"lift_{field}[i0,i1] - d{other}[i0,i1]"
    return as_pytato_emits(arrays, stores)
