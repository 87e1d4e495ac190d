"""Checking derivatives against finite differences, with an interpreter in NumPy."""

import numpy as np

import feinsum as fe
from feinsum.expr import resolve_shape
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program.normal import normal_form
from feinsum.plan.transforms import forward_derivative, named_program, reverse_derivative
from random_programs import interpret

_STEP = 1e-6


def draw(arrays, sizes, generator):
    def values(array):
        real, imaginary = generator.uniform(-1, 1, (2, *resolve_shape(array.shape, sizes)))
        return np.asarray(real + 1j * imaginary if array.dtype.kind == "c" else real)

    return {array.name: values(array) for array in arrays if is_inexact(array.dtype)}


def evaluate(program, inputs, sizes):
    """The results in double precision. Only the declared inputs are looked at."""
    zeros = {
        one.name: np.zeros(
            resolve_shape(one.shape, sizes), complex if one.dtype.kind == "c" else float
        )
        for one in program.accumulators
    }
    given = {name: inputs[name] for name in program.inputs if name in inputs}
    with np.errstate(all="ignore"):
        values = interpret(program.statements, zeros | given | sizes)
    results = [np.asarray(values[one.name]) for one in program.results]
    assert [one.shape for one in results] == [
        resolve_shape(r.shape, sizes) for r in program.results
    ]
    return results


def _as_stored(program):
    """The normal form of the program as a database would give it back."""
    stored = fe.Program.from_json(program.to_json())
    assert stored == program
    assert str(stored)
    return fe.Program(normal_form(stored).statements, program.results)


def check_derivatives(expr, inputs, sizes, wrt=None, order=1):
    """Compare the jvp with central differences, and the vjp with the jvp's transpose."""
    program, generator = named_program(expr), np.random.default_rng(order)
    forth, back = forward_derivative(expr, wrt), reverse_derivative(expr, wrt)
    outputs = [one for one in program.results if is_inexact(one.dtype)]
    sources = [program.inputs[name] for name in forth.seeds]
    tangents, cotangents = (draw(arrays, sizes, generator) for arrays in (sources, outputs))

    def moved(step):
        shifted = {name: inputs[name] + step * tangent for name, tangent in tangents.items()}
        results = zip(program.results, evaluate(program, inputs | shifted, sizes), strict=True)
        return [value for array, value in results if array in outputs]

    def seeded(derivative, seeds):
        given = {name: inputs[name] for name in derivative.program.declared if name in inputs}
        return given | {derivative.seeds[name]: seed for name, seed in seeds.items()}

    pushed = evaluate(_as_stored(forth.program), seeded(forth, tangents), sizes)
    for found, above, below in zip(pushed, moved(_STEP), moved(-_STEP), strict=True):
        scale = 1 + abs(found).max(initial=0) + abs(above).max(initial=0)
        assert np.isfinite(scale)
        np.testing.assert_allclose(found, (above - below) / (2 * _STEP), rtol=0, atol=1e-6 * scale)

    pulled = evaluate(_as_stored(back.program), seeded(back, cotangents), sizes)
    types = [[(one.shape, one.dtype) for one in x] for x in (back.program.results, sources)]
    assert types[0] == types[1]
    assert all(np.isrealobj(x) or a.dtype.kind == "c" for a, x in zip(sources, pulled, strict=True))
    left = sum(map(np.vdot, cotangents.values(), pushed)).real
    right = sum(map(np.vdot, pulled, tangents.values())).real
    np.testing.assert_allclose(left, right, rtol=1e-9, atol=1e-9)

    shorter, results = back.given_originals(), evaluate(program, inputs, sizes)
    values = {array.name: one for array, one in zip(program.results, results, strict=True)}
    known = {array.name: values[name] for name, array in shorter.originals.items()}
    if known:
        again = evaluate(shorter.program, seeded(back, cotangents) | known, sizes)
        assert all(map(np.allclose, again, pulled))

    if order > 1:
        for derivative, seeds in (forth, tangents), (back, cotangents):
            names = [*tangents, *derivative.seeds.values()]
            check_derivatives(
                derivative.program, seeded(derivative, seeds), sizes, names, order - 1
            )
