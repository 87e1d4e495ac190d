"""Scalars, which a hand-written kernel takes by value between its other arguments."""

import json
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from feinsum.backends import LoadedRecipe, open_backend
from feinsum.errors import ArgumentError, DtypeError
from feinsum.recipe import ENTRY_POINT, Argument, Code, Grid, Launch, Recipe, Scratch, source_digest
from feinsum.runtime.arrays import DESCRIBERS, Layout, open_kind
from feinsum.runtime.call import Call
from libraries import library_fixture, open_library

library = library_fixture(
    ("numpy", "cuda"), ("cupy", "cuda"), ("torch", "cuda"), ("pyopencl", "opencl")
)

HEADS = {"opencl": ("__kernel", "__global"), "cuda": ('extern "C" __global__', "")}
SOURCE = """
typedef struct {{ double re, im; }} complex128;
{0} void {name}(signed char tiny, complex128 z, {1} double *x, float single,
                long n, unsigned short half_bits, {1} double *out, long wide, double real)
{{
    out[0] = single; out[1] = real; out[2] = z.re; out[3] = z.im;
    out[4] = tiny; out[5] = wide; out[6] = half_bits; out[7] = x[n - 1];
}}
"""
DTYPES = ("float32", "float64", "complex128", "int8", "int64", "float16")
PLACES = [("scalar", 3), ("scalar", 2), ("input", 0), ("scalar", 0), ("size", 0), ("scalar", 5)]
PLACES += [("output", 0), ("scalar", 4), ("scalar", 1)]


def echo_code(device):
    source = SOURCE.format(*HEADS[device.backend], name=ENTRY_POINT)
    launch = Launch(source_digest(source), Grid(()), 1, 0, tuple(Argument(*one) for one in PLACES))
    return Code(Recipe((launch,), scalars=DTYPES), {launch.kernel: source})


def echo(library, code=None):
    """Gives back its scalars, and the last entry of an array."""
    backend, x = open_backend(library.device), library.put(np.arange(5.0))
    description = DESCRIBERS[type(x)](x)
    kind = open_kind(["x"], [description], backend)
    loaded = LoadedRecipe.build(backend, code or echo_code(library.device))
    layouts = [kind.layout(description)], [Layout.dense((8,), np.dtype(float))]
    call = Call(kind, loaded, {"n": 5}, *layouts, {})
    return lambda *scalars: library.get(call([x], scalars)[0]).tolist()


def test_scalars_arrive_in_their_dtypes(library):
    call = echo(library)
    assert call(0.5, 0.1, 2 - 3j, -7, 2**40, 1.0) == [0.5, 0.1, 2, -3, -7, 2**40, 0x3C00, 4]
    given = np.float64(0.1), 3, np.float32(4), np.int64(9), True, np.float16(2)
    assert call(*given) == [float(np.float32(0.1)), 3, 4, 0, 9, 1, 0x4000, 4]


def test_scalars_follow_the_scratch_buffers(library):
    code = echo_code(library.device)
    (last,) = code.recipe.steps
    arguments = tuple(
        replace(a, kind="scratch") if a.kind == "output" else a for a in last.arguments
    )
    steps = replace(last, arguments=arguments), last
    recipe = replace(code.recipe, steps=steps, scratch=(Scratch((8,), 8),))
    assert echo(library, replace(code, recipe=recipe))(1, 2, 3, 4, 5, 0) == [1, 2, 3, 0, 4, 5, 0, 4]


def test_a_scalar_that_does_not_fit_is_refused(cpu):
    call = echo(open_library("numpy", cpu))
    for scalars, error, message in [
        ((), ArgumentError, "takes 6 scalars, not 0"),
        ((1j, 0, 0, 0, 0, 0), DtypeError, "float32 cannot be 1j"),
        (("1", 0, 0, 0, 0, 0), DtypeError, "float32 cannot be '1'"),
        ((0, 0, 0, 1.5, 0, 0), DtypeError, "int8 cannot be 1.5"),
        ((0, 0, 0, 128, 0, 0), ArgumentError, "128 is out of range"),
        ((0, 0, 0, np.int64(128), 0, 0), ArgumentError, "128 is out of range"),
    ]:
        with pytest.raises(error, match=message):
            call(*scalars)


def test_a_recipe_is_read_with_or_without_scalars(cpu):
    recipe = echo_code(cpu).recipe
    stored = json.loads(json.dumps(recipe.to_json()))
    assert Recipe.from_json(stored) == recipe
    del stored["scalars"]
    assert Recipe.from_json(stored).scalars == ()


@pytest.mark.parametrize(
    ("in_place", "shift", "copies"), [(True, 0, 0), (True, 1, 1), (False, 0, 1)]
)
def test_an_out_that_is_exactly_an_input_is_not_copied(library, in_place, shift, copies):
    kind_of_kernel, space = HEADS[library.device.backend]
    source = f"""{kind_of_kernel} void {ENTRY_POINT}({space} double *x, {space} double *y)
        {{ for (int i = 0; i < 4; i++) y[i] = 2 * x[i]; }}"""
    arguments = Argument("input", 0), Argument("output", 0)
    launch = Launch(source_digest(source), Grid(()), 1, 0, arguments)
    code = Code(Recipe((launch,), in_place=((0, 0),) * in_place), {launch.kernel: source})
    backend, memory = open_backend(library.device), library.put(np.arange(1.0, 6))
    kind = open_kind(["x"], [DESCRIBERS[type(memory)](memory)], backend)
    kind.copy = Mock(wraps=kind.copy)
    layouts = [Layout.dense((4,), np.dtype(float))]
    call = Call(kind, LoadedRecipe.build(backend, code), {}, layouts, layouts, {})
    (y,) = call([memory[:4], memory[shift : shift + 4]])
    assert library.get(y).tolist() == [2, 4, 6, 8]
    assert kind.copy.call_count == copies
