"""Every family gives the same results when they replace the inputs that its recipe allows."""

import random
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import feinsum as fe
from feinsum.backends import LoadedRecipe, open_backend
from feinsum.canonical import canonical_form
from feinsum.expr import resolve_shape
from feinsum.expr.program.normal import normal_form
from feinsum.plan.fusion.in_place import updated_inputs
from programs import Case
from running import open_space, random_point


def _step(x, r, p, q, alpha):
    r = r - alpha * q
    return x + alpha * p, r, np.sum(r * r)


def _stage(d, q, k, a, dt):
    k = a * k + dt * q @ d.T
    return k, q + dt * k


STEP = Case(
    """
    x1[n] = x[n] + alpha * p[n]
    r1[n] = r[n] - alpha * q[n]
    rr = sum(n, r1[n] * r1[n])
    """,
    {**dict.fromkeys("xrpq", ("E",)), "alpha": ()},
    _step,
    ("x1", "r1", "rr"),
)
ROWS = Case("x1[e,i] = exp(x[e,i]) + 1", {"x": ("E", 7)}, lambda x: np.exp(x) + 1)
STAGE = Case(
    "k1[e,i] = a * k[e,i] + dt * sum(j, d[i,j] * q[e,j]); q1[e,i] = q[e,i] + dt * k1[e,i]",
    {"d": (11, 11), "q": ("E", 11), "k": ("E", 11), "a": (), "dt": ()},
    _stage,
    ("k1", "q1"),
)
USED_AGAIN = Case(
    "k1[e,i] = 2 * k[e,i] + sum(j, d[i,j] * q[e,j]); z[e,j] = sum(i, d[i,j] * k1[e,i])",
    {"d": (7, 6), "q": ("E", 6), "k": ("E", 7)},
    lambda d, q, k: (k := 2 * k + q @ d.T, k @ d),
    ("k1", "z"),
)


def generated(case, device, name, seed=0, **fixed):
    form = canonical_form(case.program)
    space = open_space(name, form.expr, form.canonical_sizes({"E": 1000}), device)
    assert space.applies()
    return space.generate(random_point(space, random.Random(seed), largest=16) | fixed)


def declared(case, code):
    """The pairs by their names."""
    form = canonical_form(case.program)
    inputs = [form.arrays[name] for name in form.expr.arrays]
    results = [case.program.results[row].name for row in form.rows]
    return {(results[row], inputs[k]) for row, k in code.recipe.in_place}


def check_in_place(device, case, code, replaced, lengths=(1, 3, 37, 2051)):
    assert set(replaced.items()) <= declared(case, code)
    form, backend = canonical_form(case.program), open_backend(str(device))
    loaded = LoadedRecipe.build(backend, code)
    for sizes in ({"E": length} for length in lengths):
        inputs, results = case.inputs(sizes), case.program.results
        found = [np.empty(resolve_shape(one.shape, sizes), one.dtype) for one in results]
        sources = {name: backend.allocate(inputs[name].nbytes) for name in case.program.arrays}
        for name, buffer in sources.items():
            backend.write(buffer, inputs[name])
        targets = [
            sources[replaced[one.name]] if one.name in replaced else backend.allocate(host.nbytes)
            for one, host in zip(results, found, strict=True)
        ]
        loaded.run(
            [sources[form.arrays[name]] for name in form.expr.arrays],
            [targets[row] for row in form.rows],
            form.canonical_sizes(sizes),
            [inputs[form.arrays[one.name]] for one in form.expr.scalars],
        )
        for buffer, host in zip(targets, found, strict=True):
            backend.read(buffer, host)
        case.check(found, inputs)


@pytest.mark.parametrize(
    ("text", "outputs", "expected"),
    [
        ("y[i,j] = x[i,j] + w[j,i]", "y", {"x": "y"}),
        ("t[i,j] = 2 * x[i,j]; y[i,j] = t[i,j] * x[i,j] + sum(k, w[i,k])", "y", {"x": "y"}),
        ("y[i,j] = 2 * x[i,j]; z[i,j] = y[j,i] + 1", "yz", {"x": "y"}),
        ("y[i,j] = x[i,j] + 1; z[i,j] = x[i,j] * w[i,j]", "yz", {"w": "z"}),
        ("t[i,j] = 2 * x[i,j]; y[i,j] = t[i,j] + t[j,i]", "y", {}),
        ("y[i,j] = x[i,j] + x[0,j]", "y", {}),
        ("y[i,j] = x[i,j] + sum(k, x[i,k] * w[k,j])", "y", {}),
        ("y[i,j] = x[i,j] + x[i, at[i,j]]", "y", {}),
        ("y[i,j] = x[i,j] > 0", "y", {}),
        ("w[i,j] += x[i,j]", "w", {}),
    ],
)
def test_an_input_must_flow_into_one_result_entry_by_entry(text, outputs, expected):
    dtypes = {"x": "float64", "w": "float64", "at": "int32"}
    arrays = [fe.array(name, (5, 5), t) for name, t in dtypes.items() if f"{name}[" in text]
    program = normal_form(fe.program(text, arrays, tuple(outputs)))
    assert {a.name: b.name for a, b in updated_inputs(program).items()} == expected


def test_pointwise_work(device):
    check_in_place(device, STEP, generated(STEP, device, "grouped"), {"x1": "x", "r1": "r"})
    check_in_place(device, ROWS, generated(ROWS, device, "grouped"), {"x1": "x"})


@pytest.mark.parametrize("name", ["onchip", "lines", "fused_element", "fused_tiled"])
def test_gpu_families(gpu_like, name):
    check_in_place(gpu_like, STAGE, generated(STAGE, gpu_like, name), {"k1": "k"}, (1, 37, 300))


def test_a_cpu_schedule(cpu):
    cpu = replace(cpu, limits=replace(cpu.limits, units=4))
    check_in_place(cpu, STAGE, generated(STAGE, cpu, "fused_cpu"), {"k1": "k"})


@pytest.mark.parametrize(
    ("case", "lanes"), [(STAGE, "axis1"), (USED_AGAIN, "axis0"), (USED_AGAIN, "axis1")]
)
def test_a_cpu_chain(cpu, case, lanes):
    cpu = replace(cpu, limits=replace(cpu.limits, units=4))
    code = generated(case, cpu, "incache", tile=6, lanes0=lanes)
    check_in_place(cpu, case, code, {"k1": "k"})


def test_a_result_may_replace_what_only_earlier_kernels_read(cpu):
    code = generated(STAGE, cpu, "grouped", fusion="none")
    check_in_place(cpu, STAGE, code, {"k1": "k", "q1": "q"})


def test_but_not_what_a_later_one_reads(cpu):
    case = Case(
        "y[e] = x[e] + 1; s = sum(e, y[e] * y[e]); z[e] = x[e] * s",
        {"x": ("E",)},
        lambda x: (x + 1, x * np.sum((x + 1) ** 2)),
        ("y", "z"),
    )
    code = generated(case, cpu, "grouped")
    assert declared(case, code) == {("z", "x")}
    check_in_place(cpu, case, code, {"z": "x"})


def test_a_call_then_copies_nothing(cpu):
    inputs, kernel = STEP.inputs({"E": 10**5}), fe.compile(STEP.program, cpu)
    kernel(**inputs)
    state = {name: inputs[name].copy() for name in "xr"}
    tracemalloc.start()
    found = kernel(**inputs | state, out=(*state.values(), np.empty(())))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    STEP.check(found, inputs)
    assert peak < inputs["x"].nbytes / 2
