from dataclasses import replace

import loopy as lp
import numpy as np
import pytest

import feinsum as fe
from feinsum.bridge import MatchError
from feinsum.expr import Semiring
from loopy_kernels import APPLY, APPLY_DOMAIN, make_kernel, random_arguments
from running import make_einsum

PLAIN = make_einsum("ij,ej->ei", "D u", i=6, j=5)
TWO_ROWS = make_einsum("ij,ej->ei", "D u, D v", i=6, j=5)
U = lp.GlobalArg("u", np.float64, ("E", 5))


@pytest.mark.parametrize(
    "expr",
    [
        make_einsum("xre,rij,ej->xei", "J D u, J D v, K D u", x=3, r=3, i=4, j=4),
        make_einsum("ii,->", "a s", i=5),
        make_einsum("i,j,k->kji", "a b c", "complex64", j=3, k=1),
        make_einsum("ij,ji->", "a a", i=4, j=4),
        make_einsum("ij,j,j->i", "a b c", {"a": "int32", "b": "float32", "c": "bool"}),
        make_einsum("ij,j->i", "a b", "bool"),
        make_einsum("ij,j->i", "a b", "float16"),
        make_einsum("üi,i->ü", "double i"),
        replace(make_einsum("ik,kj->ij", "a b"), semiring=Semiring("max", "add")),
        replace(make_einsum("ik,kj->ij", "a b", "int32"), semiring=Semiring("min", "multiply")),
    ],
    ids=lambda expr: f"{expr.subscripts}-{expr.output_dtypes[0]}",
)
def test_a_generated_kernel_matches_its_einsum(expr):
    t_unit = fe.generate_loopy(expr)
    assert fe.is_isomorphic(fe.get_a_matched_einsum(t_unit)[0], expr)
    assert len(fe.match_t_unit_to_einsum(t_unit, expr).instructions) == len(expr.rows)


@pytest.mark.parametrize(
    "statements",
    [
        f"y[e,i] = {APPLY}",
        "y[e,i] = sum(j, u[e,j] * D[i,j])",
        f"y[e,i] = y[e,i] + dt * tanh({APPLY}) + c[i]",
        f"y[e,i] = if({APPLY} > 0, {APPLY}, 0)",
        "y[2,e,i + 1] = sum(j, -D[i,j] * u[idx[e],j] / 3)",
        "y[6*e + i] = sum(j, alpha * D[i,j] * 0.5 * (w[j] + u[e,j]))",
        "flux(k, n) := u[k,n]**2\ny[e,i] = sum(j, D[i,j] * flux(e, j))",
        "flux(n) := u[e,n]\ny[e,i] = sum(j, D[i,j] * flux(j))",
        "row(a, b) := sum(j, D[b,j] * u[a,j])\ny[e,i] = 2 * row(e, i)",
    ],
)
def test_operands_and_epilogues_do_not_change_the_einsum(statements):
    found, _ = fe.get_a_matched_einsum(make_kernel(APPLY_DOMAIN, statements, [U]))
    assert fe.is_isomorphic(found, PLAIN)


def test_name_maps_lead_from_the_einsum_to_the_kernel():
    t_unit = make_kernel(
        ["{[el,a,b]: 0<=el<n and 0<=a<6 and 0<=b<5}", "{[f,c,d]: 0<=f<n and 0<=c<6 and 0<=d<5}"],
        """
        flux(k, m) := 2 * p[k,m]
        first[el,a] = sum(b, op[a,b] * flux(el, b))  {id=one}
        second[f,c] = sum(d, exp(q[f,d]) * op[c,d])  {id=two}
        """,
    )
    found, names = fe.get_a_matched_einsum(t_unit)
    assert found == make_einsum("ab,cb->ca", "op flux, op operand", a=6, b=5, c="n")
    assert names.indices == {"a": "a", "b": "b", "c": "el"}

    names = fe.match_t_unit_to_einsum(t_unit, TWO_ROWS)
    assert names.arrays == {"D": "op", "u": "flux", "v": "exp(q[f, d])"}
    assert names.size_parameters == {"E": "n"}
    assert (names.instructions, names.outputs) == (("one", "two"), ("first", "second"))
    assert names.row_indices == ({"e": "el", "i": "a", "j": "b"}, {"e": "f", "i": "c", "j": "d"})


def test_each_reduction_of_an_instruction_is_a_row():
    t_unit = make_kernel(
        "{[e,i,j,k]: 0<=e<E and 0<=i<6 and 0<=j,k<5}", f"y[e,i] = {APPLY} - sum(k, D[i,k] * v[e,k])"
    )
    assert fe.match_t_unit_to_einsum(t_unit, TWO_ROWS).outputs == ("y", "y")


def test_nested_sums_are_one():
    t_unit = make_kernel("{[i,j,k]: 0<=i,j,k<n}", "y[i] = sum(j, A[i,j] * sum(k, B[j,k] * x[k]))")
    assert fe.get_a_matched_einsum(t_unit)[0].subscripts == "ij,jk,k->i"


@pytest.mark.parametrize(
    ("bounds", "size"), [("0<=e<100", "100"), ("1<=e<n-1", "n + -2"), ("lo<=e<hi", "hi + (-1)*lo")]
)
def test_a_size_parameter_matches_any_range(bounds, size):
    domain = f"{{[e,i,j]: {bounds} and 0<=i<6 and 0<=j<5}}"
    data = [lp.GlobalArg("u", np.float64, (100, 5)), lp.GlobalArg("y", np.float64, (100, 6))]
    t_unit = make_kernel(domain, f"y[e,i] = {APPLY}", data)
    assert fe.match_t_unit_to_einsum(t_unit, PLAIN).size_parameters == {"E": size}


def test_factors_are_grouped_as_the_einsum_asks():
    t_unit = make_kernel(APPLY_DOMAIN, "y[e,i] = sum(j, s * D[i,j] * rho[e,j] * u[e,j])")
    assert fe.get_a_matched_einsum(t_unit)[0].subscripts == "ij,ej,ej->ei"
    assert fe.match_t_unit_to_einsum(t_unit, PLAIN).arrays["u"] == "rho[e, j]*u[e, j]"
    scaled = make_einsum(",ij,ej,ej->ei", "alpha D a b", i=6, j=5)
    assert fe.match_t_unit_to_einsum(t_unit, scaled).arrays["alpha"] == "s"


def test_a_size_parameter_needs_no_dtype_to_be_a_factor():
    t_unit = make_kernel(APPLY_DOMAIN, "y[e,i] = sum(j, D[i,j] * (u[e,j] / E))")
    untyped = [x.copy(dtype=None) if x.name == "E" else x for x in t_unit.default_entrypoint.args]
    t_unit = t_unit.with_kernel(t_unit.default_entrypoint.copy(args=untyped))
    assert fe.is_isomorphic(fe.get_a_matched_einsum(t_unit)[0], PLAIN)


def test_untyped_operands_take_the_dtype_of_a_given_einsum():
    t_unit = lp.make_kernel(APPLY_DOMAIN, f"y[e,i] = {APPLY}", lang_version=(2018, 2))
    assert fe.match_t_unit_to_einsum(t_unit, PLAIN).outputs == ("y",)
    with pytest.raises(MatchError, match=r"give D one with loopy\.add_dtypes"):
        fe.get_a_matched_einsum(t_unit)


@pytest.mark.parametrize(
    "other",
    [
        make_einsum("ij,ej->ei", "D u", "float32", i=6, j=5),
        make_einsum("ji,ej->ei", "D u", i=6, j=5),
        make_einsum("ij,ej->ei", "D u", i=6, j=5, e=100),
        replace(PLAIN, semiring=Semiring("max", "multiply")),
        TWO_ROWS,
    ],
)
def test_another_einsum_is_refused_with_both(other):
    with pytest.raises(MatchError, match=r"(?s)sum\(j, D\[i,j\] \* u\[e,j\]\).*not the same"):
        fe.match_t_unit_to_einsum(make_kernel(APPLY_DOMAIN, f"y[e,i] = {APPLY}"), other)


SQUARE = "{[i,j,k]: 0<=i,j,k<n}"
MATVEC = "sum(j, A[i,j] * x[j])"
ARRAYS = [lp.GlobalArg(name, np.float64, ("n",)) for name in "xy"]
ARRAYS += [lp.GlobalArg("A", np.float64, ("n", "n"))]


@pytest.mark.parametrize(
    ("domain", "statements", "reason"),
    [
        (SQUARE, f"y[i] = {MATVEC} {{id=a}}\nz[i] = sum(k, A[i,k] * y[k])", "depends on 'a'"),
        (SQUARE, f"y[i] = {MATVEC} {{dep=*}}\nx[i] = sum(k, A[i,k] * w[k]) {{dep=*}}", "through"),
        (SQUARE, f"x[i] = {MATVEC}", "reads other entries of 'x'"),
        (SQUARE, f"y[i] = y[n - 1 - i] + {MATVEC}", "reads other entries of 'y'"),
        (SQUARE, f"y[idx[i]] = {MATVEC}", "more than once"),
        (SQUARE, "y[i] = y[i] + A[i,j] * x[j]", "more than once"),
        (SQUARE, f"y[i] = {MATVEC} {{if=i > 2}}", "predicate: i > 2"),
        (SQUARE, f"y[i] = if(x[i] > 0, {MATVEC}, 0)", "under a condition"),
        (SQUARE, f"y[i] = y[i] + {MATVEC} {{atomic}}", "atomic"),
        (SQUARE, "y[i] = product(j, A[i,j])", "reduces by product"),
        (SQUARE, "y[i] = sum(j, max(k, A[i,j] * x[k]))", "within a reduction"),
        (SQUARE, "y[i] = sum(j, x[j])", "no operand that uses 'i'"),
        (SQUARE, "y[i] = sum(j, A[i,j] > 0)", "bools as numbers"),
        (SQUARE, "y[i] = reduce(any, j, A[i,j] and x[j])", "float64 for bools"),
        (SQUARE, f"y[i] = {MATVEC}\nz[i] = sum(k, A[k,i] * x[k])", "rows of an einsum agree"),
        (SQUARE, f"y[i] = {MATVEC}\nz[i] = max(k, A[i,k] * x[k])", "rows of an einsum agree"),
        ("{[i,j]: 0<=i<n and 0<=j<=i}", f"y[i] = {MATVEC}", "not a box"),
        ("{[i,j]: 0<=i,j<n and j mod 2 = 0}", f"y[i] = {MATVEC}", "not a box"),
        ("{[i,j]: 0<=i,j<n and j<m}", f"y[i] = {MATVEC}", "not a box"),
        ("{[i,j]: 0<=i,j<n and m>5}", f"y[i] = {MATVEC}", "only for some values"),
        (["{[i]: 0<=i<n}", "{[j]: 0<=j<m}"], f"<> m = idx[i] {{id=no}}\ny[i] = {MATVEC}", "on 'm'"),
        (SQUARE, f"<> t = x[i] {{id=no, if=i<2}}\ny[i] = t * {MATVEC}", "assignment_to_subst"),
        (SQUARE, f"y[i] = {MATVEC}\nz[i] = y[0] {{id=no}}", "across the iterations of 'i'"),
    ],
)
def test_what_would_change_its_meaning_is_refused(domain, statements, reason):
    t_unit = make_kernel(domain, statements, ARRAYS)
    with pytest.raises(MatchError, match=reason):
        fe.get_a_matched_einsum(t_unit, insn_match="not id:no")


def test_small_integers_that_c_would_not_wrap_are_refused():
    t_unit = make_kernel(SQUARE, "y[i] = a[i] * a[i]", ARRAYS, {"a": np.int8})
    with pytest.raises(MatchError, match="does not wrap at int8"):
        fe.get_a_matched_einsum(t_unit)


def test_instructions_and_kernels_are_selected():
    statements = f"y[i] = {MATVEC} {{tags=mv}}\nz[k] = 2 * y[k]"
    first = make_kernel(SQUARE, statements, name="first")
    both = lp.merge([first, make_kernel(APPLY_DOMAIN, f"y[e,i] = {APPLY}", name="second")])
    assert fe.get_a_matched_einsum(both, "second")[0] == PLAIN
    assert fe.get_a_matched_einsum(both, "first", "tag:mv")[0].subscripts == "ij,j->i"
    for arguments, message in [
        ((both,), "one of first, second"),
        ((first, "third"), "one of first,"),
        ((first, None, "id:absent"), "no instruction"),
        ((first, None, "id:a and"), "no loopy match"),
        ((first, None, "step"), "no loopy match"),
        ((first, None, 3), "insn_match must be"),
        ((first.default_entrypoint,), "not a LoopKernel"),
        ((lp.preprocess_program(first),), "preprocessed"),
    ]:
        with pytest.raises(fe.FeinsumError, match=message):
            fe.get_a_matched_einsum(*arguments)


def test_an_operand_becomes_a_rule(run):
    t_unit = make_kernel(
        "{[e,i,j,k]: 0<=e<E and 0<=i<6 and 0<=j,k<5}",
        """
        y[e,i] = 1 + sum(j, D[i,j] * 0.5 * (u[idx[e],j] + v[e,j]))
        z[e,i] = sum(k, v[e,k] * D[i,k])
        """,
        [U],
    )
    ruled = fe.extract_operand_rule(fe.extract_operand_rule(t_unit, 1, "flux"), 0)
    assert set(ruled.default_entrypoint.substitutions) == {"flux", "flux_0", "operand0"}
    found, _ = fe.get_a_matched_einsum(ruled)
    assert found == make_einsum("ij,ej->ei", "operand0 flux, operand0 flux_0", i=6, j=5)

    staged = lp.precompute(ruled, "flux", ["j"], precompute_outer_inames="e", default_tag="for")
    arguments = random_arguments(t_unit, E=7)
    for name, expected in run(t_unit, **arguments).items():
        np.testing.assert_allclose(run(staged, **arguments)[name], expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((2,), "from 0 to 1"), (("u",), "integer"), ((0, "u"), "already"), ((0, "a b"), "identifier")],
)
def test_a_wrong_operand_or_rule_name_is_refused(arguments, message):
    with pytest.raises(fe.FeinsumError, match=message):
        fe.extract_operand_rule(make_kernel(APPLY_DOMAIN, f"y[e,i] = {APPLY}"), *arguments)
