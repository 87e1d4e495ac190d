"""Whole translation units, against what they gave before."""

import logging
import random
from itertools import pairwise

import loopy as lp
import numpy as np
import pytest

import feinsum as fe
from feinsum.backends import open_backend
from feinsum.bridge.whole.bounds import inline_bounds
from feinsum.bridge.whole.distribution import distribute
from feinsum.errors import ArgumentTypeError, DatabaseError
from feinsum.expr.spec import load_specs
from loopy_kernels import (
    APPLY,
    APPLY_DOMAIN,
    as_pytato_emits,
    launches_in,
    make_kernel,
    random_arguments,
    schedules_in,
    wave_unit,
)
from running import make_einsum
from stored import store_default

slow = pytest.mark.slow
U = lp.GlobalArg("u", np.float64, ("E", 5))
Y = lp.GlobalArg("y", np.float64, ("E", 6))
X = lp.GlobalArg("x", np.float64, "E", is_input=True)
VECTORS = [f"{{[{iname}]: 0<={iname}<E}}" for iname in "abc"]


def in_memory(name, shape, dtype=np.float64):
    return lp.TemporaryVariable(name, dtype, shape, lp.AddressSpace.GLOBAL)


def spaces_in(t_unit):
    return [space for space, _ in schedules_in(t_unit)]


def stored_in(t_unit):
    temporaries = t_unit.default_entrypoint.temporary_variables.values()
    return {one.name for one in temporaries if one.address_space == lp.AddressSpace.GLOBAL}


@pytest.fixture
def check(run, cpu, caplog):
    """Transform a unit, and compare what it gives with what it gave."""
    caplog.set_level(logging.INFO, "feinsum")

    def compare(t_unit, sizes=({"E": 37},), device=cpu):
        transformed = fe.transform(t_unit, device)
        assert "translation unit is left" not in caplog.text
        assert list(transformed.default_entrypoint.arg_dict) == list(
            t_unit.default_entrypoint.arg_dict
        )
        for size in sizes:
            arguments = random_arguments(t_unit, **size)
            actual = run(transformed, **arguments)
            for name, expected in run(t_unit, **arguments).items():
                assert actual[name].dtype == expected.dtype
                np.testing.assert_allclose(actual[name], expected, rtol=1e-11, atol=1e-11)
        return transformed

    return compare


def test_a_wave_operator_as_pytato_emits_it(check):
    transformed = check(wave_unit(37), [{}])
    # The traces, the fluxes, both derivatives and both lifts, each in one launch.
    assert sorted(spaces_in(transformed)) == ["cpu", "cpu", "plain"]
    assert launches_in(transformed) == 4
    assert {name for name in stored_in(transformed) if "feinsum" not in name} == {
        *("trace_u", "trace_v", "jump_u", "jump_v", "du", "dv")
    }


def test_sizes_and_empty_arrays_as_pytato_emits_them(check):
    t_unit = as_pytato_emits(
        {"u": ("E", 5), "total": (), "out_mean": ("E", 5), "out_sum": ()},
        {
            "total": "sum([e:E, j:5], u[e,j])",
            "out_mean": "u[i0,i1] - total / 5",
            "out_sum": "total",
        },
    )
    transformed = check(t_unit, [{"E": n} for n in (0, 1, 300)])
    assert spaces_in(transformed) == ["reduction", "plain"]


def test_what_pytato_leaves_of_an_empty_result_is_dropped(cpu):
    t_unit = as_pytato_emits(
        {"u": (3, 5), "gone": (3,), "out": (3,)}, {"gone": "sum(j:5, u[i0,j])", "out": "u[i0,0]"}
    )
    kernel = t_unit.default_entrypoint
    *bounds, _, last = kernel.instructions
    remains = [*bounds, last.copy(depends_on=frozenset(["gone_store"]))]
    broken = t_unit.with_kernel(kernel.copy(domains=kernel.domains[1:], instructions=remains))
    code = lp.generate_code_v2(fe.transform(broken, cpu)).device_code()
    assert "out[" in code
    assert "bound" not in code


def test_producers_and_consumers_share_the_einsums_launch(check):
    t_unit = make_kernel(
        APPLY_DOMAIN,
        """
        <> scale = dt / 2
        <> flux[j] = 0.5 * (u[idx[e],j] + u[e,j]) {dup=j}
        <> total = sum(j, D[i,j] * flux[j]) {inames=e:i}
        y[e,i] = scale * total if total > 0 else old[e,i]
        """,
        [U],
    )
    transformed = check(t_unit)
    assert (spaces_in(transformed), launches_in(transformed)) == (["cpu"], 1)
    assert not stored_in(transformed)


@pytest.mark.parametrize(
    ("instructions", "launches", "stored"),
    [
        ("t[a] = exp(x[a])\n y[b] = t[b] + 1\n z[c] = t[c] * y[c]", 1, set()),
        ("t[a] = exp(x[a])\n y[b] = t[b] + 1\n z[c] = t[E-1-c]", 2, {"t"}),
        (
            "t[a] = 3 * x[a] {id=a, dep=*}\n x[b] = 7 {id=b, dep=*a}\n z[c] = t[E-1-c] {dep=*b}",
            2,
            {"t"},
        ),
        ("t[a] = x[E-1-a] {id=a, dep=*}\n x[b] = t[b] {id=b, dep=*a}\n z[c] = 1", 2, {"t"}),
    ],
)
def test_only_the_barriers_that_are_needed(cpu, instructions, launches, stored):
    transformed = fe.transform(make_kernel(VECTORS, instructions, [X, in_memory("t", "E")]), cpu)
    assert (launches_in(transformed), stored_in(transformed)) == (launches, stored)


@pytest.mark.parametrize("elements", [500, "E"])
def test_what_is_recorded_and_tuned_is_used(cpu, monkeypatch, tmp_path, elements):
    arrays = dict.fromkeys(["u", "v", "out_u", "out_v"], (elements, 6)) | {"D": (6, 6)}
    t_unit = as_pytato_emits(arrays, {f"out_{x}": f"sum(j:6, D[i1,j] * {x}[i0,j])" for x in "uv"})
    monkeypatch.setenv("FEINSUM_RECORD", str(path := tmp_path / "specs.yaml"))
    ((_, default),) = schedules_in(fe.transform(t_unit, cpu))
    monkeypatch.delenv("FEINSUM_RECORD")
    (spec,) = load_specs(path)
    assert fe.is_isomorphic(spec.expr, make_einsum("ij,ej->ei", "D u, D v", i=6, j=6))

    store_default(cpu, spec.expr, params={"prefetch": 1 - default["prefetch"]})
    ((_, tuned),) = schedules_in(fe.transform(t_unit, cpu))
    assert tuned["prefetch"] != default["prefetch"]


@slow
def test_a_long_chain_does_not_become_one_formula(run, cpu):
    names = ["x", *(f"t{k}" for k in range(150)), "out"]
    stores = {after: f"0.5 * ({before}[i0] + 1)" for before, after in pairwise(names)}
    transformed = fe.transform(as_pytato_emits(dict.fromkeys(names, (3,)), stores), cpu)
    assert (launches_in(transformed), stored_in(transformed)) == (1, set())
    np.testing.assert_allclose(run(transformed, x=np.zeros(3))["out"], 1)


@pytest.mark.parametrize("is_whole", [True, pytest.param(False, marks=slow)])
def test_a_batch_beside_a_reduction_that_is_left_to_loopy(run, cpu, is_whole):
    arrays = dict.fromkeys(["u", "v", "out_u", "out_v"], (9, 4)) | {"D": (4, 4), "out": (9,)}
    stores = {f"out_{x}": f"sum(j:4, D[i1,j] * {x}[i0,j])" for x in "uv"}
    t_unit = as_pytato_emits(arrays, {**stores, "out": "product(j:4, u[i0,j])"})
    if is_whole:
        transformed = fe.transform(t_unit, cpu)
    else:
        t_unit, rows = t_unit.with_kernel(inline_bounds(t_unit.default_entrypoint)), "id:out_?_*"
        transformed = fe.retrieve(fe.get_a_matched_einsum(t_unit, None, rows)[0], cpu)(t_unit, rows)
    given = random_arguments(t_unit)
    results = run(transformed, **given)
    np.testing.assert_allclose(results["out"], given["u"].prod(axis=1))
    for x in "uv":
        np.testing.assert_allclose(results[f"out_{x}"], given[x] @ given["D"].T)


def test_a_store_still_rounds(check):
    temporaries = [in_memory("single", "E", np.float32), in_memory("whole", "E", np.int32)]
    instructions = "single[a] = x[a] / 3\n whole[b] = 9 * x[b]\n y[c] = single[c] * x[c] + whole[c]"
    assert launches_in(check(make_kernel(VECTORS, instructions, temporaries))) == 1


def random_unit(generator, blocks, einsums):
    """Loops of a few assignments each, which read and overwrite each other's arrays."""
    domains, lines, readable, data = [], [], ["p", "q"], []
    for block in range(blocks):
        e, i, written = f"e{block}", f"i{block}", []
        domains.append(f"{{[{e},{i}]: 0<={e}<E and 0<={i}<4}}")

        def read(column, e=e, written=written, readable=readable):
            if written and column.startswith("i") and generator.random() < 0.4:
                return f"{generator.choice(written)}[{e},{column}]"
            row = generator.choice([e] * 6 + [f"E-1-{e}", f"idx[{e}]", "0"])
            return f"{generator.choice(readable)}[{row},{generator.choice([column] * 5 + ['1'])}]"

        for _ in range(generator.choice([1, 1, 2, 3])):
            number = len(lines)
            forms = ["{}", "0.5 * ({} - {})", "{} * {} / 2", "sin({}) + {}"]
            value = generator.choice(forms).format(read(i), read(i))
            if generator.random() < einsums:
                domains.append(f"{{[j{number}]: 0<=j{number}<4}}")
                reduction = f"sum(j{number}, D[{i},j{number}] * {read(f'j{number}')})"
                value = generator.choice([reduction, f"{value} + {reduction}"])
            target = generator.choice(
                [f"t{number}"] * 3 + [f"y{number}", generator.choice(readable)]
            )
            if target == f"t{number}":
                data.append(in_memory(target, "E, 4"))
            after = f"s{number - 1}" if lines else ""
            lines.append(f"{target}[{e},{i}] = {value} {{id=s{number}, dep=*{after}}}")
            written.append(target)
        readable += written
    arguments = {name for name in readable if not name.startswith("t")}
    data += [
        lp.GlobalArg(name, np.float64, "E, 4", is_input=name in "pq", is_output=True)
        for name in sorted(arguments)
    ]
    t_unit = make_kernel(domains, lines, data)
    for block in range(blocks):
        t_unit = lp.prioritize_loops(t_unit, f"e{block},i{block}")
    return t_unit


@pytest.mark.parametrize(
    ("seed", "einsums"), [(0, 0), *(pytest.param(seed, 0.15, marks=slow) for seed in range(1, 9))]
)
def test_random_units_keep_their_values(check, seed, einsums):
    check(random_unit(random.Random(seed), 10, einsums), [{"E": 150}])


def test_plain_loops_on_a_gpu(check, gpu_like):
    if gpu_like.backend == "cuda":
        pytest.skip("loopy cannot run CUDA")
    t_unit = make_kernel(APPLY_DOMAIN, "y[e,i] = product(j, D[i,j] + u[e,j])\n z[e] = 2 * u[e,0]")
    transformed = fe.transform(t_unit, gpu_like)
    assert (spaces_in(transformed), launches_in(transformed)) == (["plain"], 1)
    check(t_unit, [{"E": 1001}], gpu_like)


def with_a_callee():
    twice = lp.make_function(
        "{[n]: 0<=n<5}", "o[n] = 2 * x[n]", name="twice", lang_version=(2018, 2)
    )
    instructions = "[m]: t[a,m] = twice([k]: u[a,k]) {id=call}\n y[e,i] = sum(j, D[i,j] * t[e,j])"
    domains = [APPLY_DOMAIN, VECTORS[0], "{[m,k]: 0<=m,k<5}"]
    return lp.merge([make_kernel(domains, instructions, [U, in_memory("t", "E, 5")]), twice])


def with_parallel_loops():
    instructions = (
        f"y[e,i] = {APPLY} {{id=y}}\n ... gbarrier {{id=b, dep=y}}\n z[a] = y[E-1-a,0] {{dep=b}}"
    )
    t_unit = make_kernel([APPLY_DOMAIN, VECTORS[0]], instructions)
    return lp.split_iname(t_unit, "a", 8, outer_tag="g.0", inner_tag="l.0")


AWKWARD = {
    "scatter": (
        lambda: make_kernel(APPLY_DOMAIN, f"y[idx[e],i] = y[idx[e],i] + {APPLY}", [Y]),
        ["cpu"],
        "more than once, so only its loop over 'i' is made parallel",
    ),
    "recurrence": (
        lambda: make_kernel("{[e]: 1<=e<E}", "x[e] = x[e] + x[e-1]", [X.copy(is_output=True)]),
        [],
        "which it writes, so it runs on one thread",
    ),
    "time steps": (
        lambda: make_kernel([APPLY_DOMAIN, "{[t]: 0<=t<3}"], f"y[e,i] = y[e,i] / 2 + t * {APPLY}"),
        ["cpu"],
        "only its loop over 'e'",
    ),
    "accumulator": (
        lambda: make_kernel(
            APPLY_DOMAIN,
            "for e\n <> s = x[e] {id=a}\n s = s + u[e,j] {id=b, dep=a}\n z[e] = s {dep=b}\n end",
        ),
        [],
        "only its loop over 'e'",
    ),
    "sparse rows": (
        lambda: make_kernel(
            ["{[e]: 0<=e<E}", "{[k]: low<=k<high}"],
            "for e\n <> low = idx[e] // 2\n <> high = idx[e]\n y[e] = sum(k, x[k])\n end",
            [X],
            options=lp.Options(enforce_array_accesses_within_bounds="no_check"),
        ),
        [],
        "only its loop over 'e'",
    ),
    "triangle": (
        lambda: make_kernel("{[i,j]: 0<=j<=i<E}", "y[i] = sum(j, A[i,j] * x[j])"),
        [],
        "not a box",
    ),
    "guarded": (
        lambda: make_kernel(
            APPLY_DOMAIN, "y[e,i] = sum(j, D[i,j] * u[e-1,j]) if e > 0 else 0", [U]
        ),
        ["plain"],
        "has a reduction under a condition",
    ),
    "callee": (with_a_callee, ["cpu"], "'call' is not an assignment, so it is left as it is"),
    "parallel": (with_parallel_loops, ["cpu"], "is parallel already"),
}


@pytest.mark.parametrize(
    "sizes", [[], pytest.param([{"E": 1}, {"E": 150}], marks=slow)], ids=["told", "run"]
)
@pytest.mark.parametrize("case", AWKWARD)
def test_what_is_not_understood_stays_right_and_is_logged(check, caplog, case, sizes):
    make, spaces, message = AWKWARD[case]
    assert spaces_in(check(make(), sizes))[:1] == spaces
    assert message in caplog.text


def test_a_unit_without_dtypes_is_only_made_parallel(cpu, run):
    t_unit = lp.make_kernel(APPLY_DOMAIN, f"y[e,i] = {APPLY}", lang_version=(2018, 2))
    d, u = np.ones((6, 5), np.float32), np.arange(15, dtype=np.float32).reshape(3, 5)
    transformed = fe.transform(t_unit, cpu)
    assert spaces_in(transformed) == ["plain"]
    np.testing.assert_array_equal(run(transformed, D=d, u=u)["y"], u @ d.T)


def test_a_reader_still_waits_for_a_schedule_from_retrieve(cpu):
    instructions = f"y[e,i] = {APPLY} {{id=y}}\n z[a] = y[1,0]"
    t_unit = make_kernel([APPLY_DOMAIN, VECTORS[0]], instructions, [Y], assumptions="E > 1")
    t_unit = fe.retrieve(fe.get_a_matched_einsum(t_unit, None, "id:y")[0], cpu)(t_unit, "id:y")
    scheduled, reader = distribute(t_unit.default_entrypoint)
    assert scheduled.conflicts(reader)


@slow
def test_a_transformed_unit_can_be_transformed_again(check, cpu):
    t_unit = make_kernel([APPLY_DOMAIN, VECTORS[0]], f"y[e,i] = {APPLY}\n z[a] = y[E-1-a,0]")
    assert launches_in(check(fe.transform(t_unit, cpu))) == 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lp.preprocess_program, "is preprocessed"),
        (lambda t_unit: t_unit.copy(target=lp.ExecutableCTarget()), "ExecutableCTarget"),
        (lambda t_unit: lp.fix_parameters(t_unit, shift=1), "out-of-bounds"),
    ],
)
def test_a_unit_that_cannot_be_transformed_comes_back(caplog, change, reason):
    t_unit = make_kernel("{[a]: shift<=a<E+shift}", "y[a-shift] = x[a]", [X], assumptions="E>0")
    t_unit = change(t_unit)
    assert fe.transform(t_unit) is t_unit
    assert reason in caplog.text


def test_bad_arguments_are_refused(cpu, tmp_path):
    t_unit = make_kernel(VECTORS[0], "y[a] = x[a]")
    with pytest.raises(ArgumentTypeError, match="expected a translation unit"):
        fe.transform(t_unit.default_entrypoint, cpu)
    with pytest.raises(DatabaseError):
        fe.transform(t_unit, cpu, tmp_path / "missing.db")


def test_a_size_whose_dtype_is_not_declared(cpu):
    queue = open_backend(cpu).queue
    unit = lp.make_kernel("{[a]: 0<=a<n}", "y[a] = 2*x[a]", lang_version=(2018, 2))
    transformed = fe.transform(lp.add_dtypes(unit, {"x": np.float64}), queue)
    _, (y,) = transformed.executor(queue)(queue, x=np.arange(3.0))
    assert y.tolist() == [0, 2, 4]
