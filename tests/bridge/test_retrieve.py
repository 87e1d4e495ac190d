import pickle
from dataclasses import replace

import loopy as lp
import numpy as np
import pytest

import feinsum as fe
from feinsum.bridge import MatchError
from feinsum.expr import Semiring
from loopy_kernels import APPLY, APPLY_DOMAIN, make_kernel, random_arguments, schedules_in
from running import H100, make_einsum
from stored import store_default

PLAIN = make_einsum("ij,ej->ei", "D u", i=6, j=5)
U = lp.GlobalArg("u", np.float64, ("E", 5))


@pytest.fixture
def check(run, cpu):
    """Retrieve a schedule, and compare what the kernel gives with and without it."""

    def compare(t_unit, expr=None, insn_match=None, sizes=({"E": 37},), rtol=1e-12):
        expr = expr or fe.get_a_matched_einsum(t_unit, insn_match=insn_match)[0]
        tuned = fe.retrieve(expr, cpu)(t_unit, insn_match)
        assert list(tuned.default_entrypoint.arg_dict) == list(t_unit.default_entrypoint.arg_dict)
        assert tuned.target == t_unit.target
        for size in sizes:
            arguments = random_arguments(t_unit, **size)
            actual = run(tuned, **arguments)
            for name, expected in run(t_unit, **arguments).items():
                assert actual[name].dtype == expected.dtype
                np.testing.assert_allclose(actual[name], expected, rtol=rtol, atol=rtol)
        return tuned

    return compare


def spaces_in(t_unit):
    return [space for space, _ in schedules_in(t_unit)]


def test_a_generated_kernel_is_right_at_every_size(check):
    expr = make_einsum("xre,rij,ej->xei", "J D u, J D v", x=2, r=2, i=6, j=6)
    tuned = check(fe.generate_loopy(expr), expr, sizes=[{"E": n} for n in (1, 203)])
    assert spaces_in(tuned) == ["cpu"]
    assert "load_global" in lp.generate_code_v2(tuned).device_code()
    with pytest.raises(MatchError, match="belongs to a schedule already"):
        fe.get_a_matched_einsum(tuned)


@pytest.mark.parametrize(
    ("expr", "space"),
    [
        (make_einsum("iab,ecab->eci", "D u", "complex128", i=4, a=2, b=3, c=1), "cpu"),
        (make_einsum("ei,e->i", "u w", "int32", i=3), "reduction"),
        (
            replace(make_einsum("e,e->", "u w", "int32"), semiring=Semiring("max", "add")),
            "reduction",
        ),
        (make_einsum("ej,j->e", "u w", "bool", j=3), "cpu"),
        (make_einsum("ei,j->", "u w", {"u": "float32"}, i=2, j=3), "nest"),
    ],
    ids=lambda value: getattr(value, "subscripts", value),
)
def test_other_dtypes_shapes_and_spaces(check, expr, space):
    assert spaces_in(check(fe.generate_loopy(expr), expr)) == [space]


def test_rules_gathers_and_epilogues_are_kept(check):
    t_unit = make_kernel(
        APPLY_DOMAIN,
        """
        flux(k, n) := 0.5 * (u[idx[k],n] + u[(k - 1) % E,n]) * if(w[n] > 0.25, 1, -0.1)
        r(a, b) := sum(j, D[b,j] * flux(a, j))
        y[e,i] = tanh(r(e, i)) + dt * c[i] * e
        """,
        [U],
    )
    tuned = check(t_unit, PLAIN)
    assert "flux" in tuned.default_entrypoint.substitutions


def test_the_result_may_decide_a_condition(check):
    check(make_kernel(APPLY_DOMAIN, f"y[e,i] = if({APPLY} > 0.1, 1, c[i])"), PLAIN)


def test_an_update_in_place_happens_once(check):
    t_unit = make_kernel(APPLY_DOMAIN, f"y[e,i] = a * y[e,i] + {APPLY}")
    assert spaces_in(check(t_unit, PLAIN)) == ["cpu", "nest"]


def test_an_epilogue_across_rows(check):
    domain = "{[e,i,j,k]: 0<=e<E and 0<=i<6 and 0<=j,k<5}"
    check(make_kernel(domain, f"y[e,i] = {APPLY} - 2 * sum(k, D[i,k] * v[e,k])"))


def test_slices_and_shifted_ranges(check):
    data = [lp.GlobalArg("u", np.float64, (3, "E", 5), is_input=True)]
    data += [lp.GlobalArg("y", np.float64, (2, "E", 6), is_input=True)]
    rows = "y[0,e,i] = y[0,e,i] + sum(j, D[i,j] * u[2,e,j])\ny[1,e,i] = sum(k, D[i,k] * u[1,e,k])"
    for bounds in ("0<=e<E", "2<=e<E-1"):
        domain = f"{{[e,i,j,k]: {bounds} and 0<=i<6 and 0<=j,k<5}}"
        check(make_kernel(domain, rows, data), sizes=[{"E": 2}, {"E": 41}])


def test_arrays_with_offsets_and_other_strides(queue):
    import pyopencl.array as cla

    data = [lp.GlobalArg("u", np.float64, ("E", 5), offset=lp.auto)]
    data += [lp.GlobalArg("D", np.float64, (6, 5), order="F")]
    t_unit = fe.retrieve(PLAIN, queue)(make_kernel(APPLY_DOMAIN, f"y[e,i] = {APPLY}", data))
    d, u = np.random.default_rng(0).random((5, 6)).T, np.arange(200.0).reshape(40, 5)
    _, (y,) = t_unit.executor(queue)(
        queue, D=cla.to_device(queue, d), u=cla.to_device(queue, u)[3:]
    )
    np.testing.assert_allclose(y.get(), u[3:] @ d.T)


@pytest.mark.parametrize("space", ["cpu", "reduction"])
def test_max_passes_over_nan_as_loopy_does(run, cpu, space):
    expr = replace(make_einsum("ik,kj->ij", "a b", i=2, k=2, j=4), semiring=Semiring("max", "add"))
    arguments = {"a": np.array([[np.nan, 1], [2, np.nan]]), "b": np.arange(8.0).reshape(2, 4)}
    t_unit = fe.generate_loopy(expr)
    store_default(cpu, expr, space=space, params={})
    tuned = fe.retrieve(expr, cpu)(t_unit)
    assert spaces_in(tuned) == [space]
    np.testing.assert_array_equal(run(tuned, **arguments)["out"], run(t_unit, **arguments)["out"])


def test_instructions_that_share_its_loops_run_before_and_after(check):
    t_unit = make_kernel(
        "{[e,i,j,k]: 0<=e<E and 0<=i<6 and 0<=j,k<5}",
        """
        <> scale = 3 * a
        <> t[e,k] = scale * u[e,k]
        <> r[e,i] = scale * sum(j, D[i,j] * t[e,j])  {id=apply}
        <> c = u[e,0] + scale
        y[e,i] = c * r[e,i]
        z[e] = c
        other[e] = 2 * w[e]
        """,
    )
    check(lp.fix_parameters(t_unit, E=21), PLAIN, "id:apply", sizes=[{}])


@pytest.mark.parametrize("tags", ["", "e:g.0"])
def test_temporaries_of_one_iteration_get_an_axis(check, tags):
    t_unit = make_kernel(
        "{[e,i,j,k]: 0<=e<E and 0<=i<6 and 0<=j,k<5}",
        """
        for e
            <> t[k] = 2 * u[e,k]
            <> c = sin(w[e])
            for i
                <> total = c * sum(j, D[i,j] * t[j])  {id=apply}
                y[e,i] = total * total
            end
        end
        """,
    )
    check(lp.tag_inames(t_unit, tags), PLAIN, "id:apply")


@pytest.mark.parametrize(
    "instructions",
    [
        "s[a] = 2 * x[a]\n g[b] = s[E - 1 - b]\n y[e,i] = sum(j, D[i,j] * u[e,j] * g[e]) {id=mm}",
        "s[e] = sum((i,j), D[i,j] * u[e,j]) {id=mm}\n g[a] = s[a]\n y[b] = g[E - 1 - b]",
        "s[a] = 2 * x[a]\n g[a] = s[a]\n y[e,i] = sum(j, D[i,j] * u[e,j] * g[e]) {id=mm}\n"
        "z[b] = g[b] + y[b,0] {id=z}\n w[c] = z[E - 1 - c]",
    ],
    ids=["before", "after", "both"],
)
def test_sequential_neighbours_need_no_barriers(check, instructions):
    loops = [f"{{[{i}]: 0<={i}<E}}" for i in "abc" if f"[{i}]" in instructions]
    data = [lp.TemporaryVariable(name, np.float64, ("E",), lp.AddressSpace.GLOBAL) for name in "sg"]
    t_unit = make_kernel([*loops, APPLY_DOMAIN], instructions, [U, *data])
    tuned = check(t_unit, insn_match="id:mm")
    with pytest.raises(ValueError, match="Multiple tags"):  # which would race
        lp.tag_inames(tuned, "b:g.0")


def test_a_sequential_neighbour_can_be_rescheduled_next(check, cpu):
    t_unit = make_kernel(
        ["{[a]: 0<=a<E}", "{[b,k]: 0<=b<E and 0<=k<5}", APPLY_DOMAIN],
        """
        s[a] = 2 * x[a]
        g[b] = sum(k, u[b,k] * s[E - 1 - b])  {id=first}
        y[e,i] = sum(j, D[i,j] * u[e,j] * g[e])  {id=second}
        """,
        [U, *(lp.TemporaryVariable(n, np.float64, ("E",), lp.AddressSpace.GLOBAL) for n in "sg")],
    )
    check(check(t_unit, insn_match="id:second"), insn_match="id:first")


def test_parallel_neighbours_and_global_barriers(check):
    t_unit = make_kernel(
        ["{[f,k]: 0<=f<E and 0<=k<5}", APPLY_DOMAIN, "{[g,m]: 0<=g<E and 0<=m<6}"],
        """
        t[f,k] = 2 * u[f,k]  {id=first}
        ... gbarrier  {id=b1, dep=first}
        r[e,i] = sum(j, D[i,j] * t[idx[e],j])  {id=apply, dep=b1}
        ... gbarrier  {id=b2, dep=apply}
        y[g,m] = r[E - 1 - g,m]  {dep=b2}
        """,
        [
            lp.TemporaryVariable(name, np.float64, ("E", n), lp.AddressSpace.GLOBAL)
            for name, n in (("t", 5), ("r", 6))
        ],
    )
    check(lp.tag_inames(t_unit, "f:g.0, k:l.0, e:g.0, g:g.0, m:l.0"), PLAIN, "id:apply")


@pytest.mark.parametrize("order", [("one", "two"), ("two", "one")])
def test_two_einsums_are_rescheduled_in_turn(check, cpu, order):
    t_unit = make_kernel(
        "{[e,i,j,f,k]: 0<=e,f<E and 0<=i,k<6 and 0<=j<5}",
        f"y[e,i] = {APPLY} {{id=one}}\nz[f] = sum(k, y[f,k] * w[k]) {{id=two}}",
    )
    t_unit = lp.infer_unknown_types(t_unit)
    first, _ = fe.get_a_matched_einsum(t_unit, insn_match=f"id:{order[0]}")
    half = fe.retrieve(first, cpu)(t_unit, insn_match=f"id:{order[0]}")
    assert len(schedules_in(check(half, insn_match=f"id:{order[1]}"))) == 2


def test_a_kernel_that_is_called_is_inlined(run, cpu):
    data = [
        lp.GlobalArg(n, np.float64, s) for n, s in (("D", (6, 5)), ("u", (9, 5)), ("y", (9, 6)))
    ]
    callee = lp.make_function(
        APPLY_DOMAIN.replace("E", "9"), f"y[e,i] = {APPLY}", data, name="apply"
    )
    call = "[a,b]: y[a,b] = apply([c,d]: D[c,d], [f,g]: u[f,g])"
    caller = make_kernel("{[a,b,c,d,f,g]: 0<=a,f<9 and 0<=b,c<6 and 0<=d,g<5}", call, data)
    tuned = fe.retrieve(PLAIN, cpu)(lp.merge([caller, callee]), kernel_name="apply")
    arguments = random_arguments(caller)
    np.testing.assert_allclose(run(tuned, **arguments)["y"], arguments["u"] @ arguments["D"].T)
    assert spaces_in(tuned) == ["cpu"]


def test_dtypes_may_come_with_the_call_and_caches_work(queue):
    statement = f"y[e,i] = c[i] + {APPLY}"
    t_unit = fe.retrieve(PLAIN, queue)(
        lp.make_kernel(APPLY_DOMAIN, statement, lang_version=(2018, 2))
    )
    with lp.CacheMode(True), pytest.warns(lp.diagnostic.DirectCallUncachedWarning):
        _, (y,) = pickle.loads(pickle.dumps(t_unit))(
            queue, c=np.ones(6, np.float32), D=np.ones((6, 5)), u=np.ones((9, 5))
        )
    np.testing.assert_array_equal(y, np.full((9, 6), 6.0))


def test_the_nearest_record_that_can_be_fused_gives_the_schedule(cpu):
    def retrieved(expr):
        return schedules_in(fe.retrieve(expr, cpu)(fe.generate_loopy(expr)))[0]

    (space, default) = retrieved(PLAIN)
    store_default(cpu, PLAIN, space="direct", params={}, seconds=1e-6)
    assert retrieved(PLAIN) == (space, default)

    tuned = {**default, "prefetch": 1 - default["prefetch"]}
    store_default(cpu, PLAIN, params=tuned)
    assert retrieved(PLAIN) == (space, tuned)
    neighbour = make_einsum("ij,ej->ei", "D u, D v", i=6, j=5, e=4000)
    assert retrieved(neighbour)[1].items() >= tuned.items()


def test_what_cannot_take_a_schedule_is_refused(cpu):
    transform, statement = fe.retrieve(PLAIN, cpu), f"y[e,i] = {APPLY} {{id=apply}}"
    with pytest.raises(fe.FeinsumError, match="PyOpenCLTarget"):
        transform(make_kernel(APPLY_DOMAIN, statement, target=lp.CTarget()))
    with pytest.raises(MatchError, match="not the same einsum"):
        transform(make_kernel(APPLY_DOMAIN, "y[e,i] = sum(j, D[j,i] * u[e,j])"))
    with pytest.raises(TypeError, match="lack complex128"):
        fe.retrieve(make_einsum("i,i->", "a b", "complex128"), H100)

    domains = ["{[f]: 0<=f<4}", APPLY_DOMAIN, "{[g]: 0<=g<4}"]
    around = (
        f"<> t = w[f] {{id=pre}}\n{statement[:-1]}, dep=pre}}\nz[g] = t {{dep=apply, inames=g}}"
    )
    with pytest.raises(MatchError, match="'t', which must outlast a launch"):
        transform(lp.tag_inames(make_kernel(domains, around), "f:l.0, g:l.0"), "id:apply")
