import random

import numpy as np
import pytest

import feinsum as fe
from expressions import make, random_expression, respell
from feinsum.canonical import canonical_form, simplify
from feinsum.expr import resolve_shape
from feinsum.expr.subscripts import index_names
from feinsum.plan import count_work
from running import assert_matches_numpy, random_inputs

SIZES = {"M": 3, "N": 5}
FACTORS = {0: (3, 0), 4: (2, 2), 6: (3, 2), 12: (2, 3, 2)}


def random_plain(rng):
    return random_expression(rng, extents=(0, 2, 4, 4, 6, 6, 12, "M", "N"), operands=3, rows=3)


def add_noise(expr, rng):
    """Split some extents into factors, and put axes of length 1 anywhere.

    Each choice follows from a shape, so that an array under two subscripts keeps one shape.
    """
    fresh = index_names(taken=expr.extents)
    factors = {n: parts for n, parts in FACTORS.items() if rng.random() < 0.8}
    axes = {
        index: [(next(fresh), n) for n in factors.get(extent, [extent])]
        for index, extent in expr.extents.items()
    }
    units = [next(fresh) for _ in range(3)]
    places, terms = {}, []
    for term, operand in zip(expr.inputs, expr.rows[0], strict=True):
        noisy = [axis for index in term for axis in axes[index]]
        some = [rng.randint(0, len(noisy)) for _ in range(rng.randint(0, 2))]
        for place in places.setdefault(operand.shape, some):
            broadcast = [part for i in expr.extents if i not in term for part, _ in axes[i]]
            noisy.insert(place, (rng.choice(units + broadcast), 1))
        terms.append(noisy)
    output = [part for index in expr.output for part, _ in axes[index]]
    for unit in units:
        if any((unit, 1) in term for term in terms) and rng.random() < 0.5:
            output.insert(rng.randint(0, len(output)), unit)
    subscripts = ",".join("".join(index for index, _ in term) for term in terms)
    rows = [
        [
            fe.array(a.name, [n for _, n in term], a.dtype)
            for a, term in zip(row, terms, strict=True)
        ]
        for row in expr.rows
    ]
    return fe.batched_einsum(f"{subscripts}->{''.join(output)}", rows)


def test_noise_and_spelling_change_neither_key_nor_work():
    rng = random.Random(0)
    changed = 0
    for _ in range(400):
        plain = random_plain(rng)
        noisy = add_noise(plain, rng)
        form = canonical_form(plain)
        assert canonical_form(noisy).key == form.key
        assert canonical_form(respell(noisy, rng)).key == form.key
        assert canonical_form(form.expr).expr == form.expr
        assert simplify(simplify(noisy)) == simplify(noisy)
        assert count_work(noisy, SIZES) == count_work(plain, SIZES)
        changed += not fe.is_isomorphic(noisy, plain)
    assert changed > 300


def test_the_simplified_form_reads_the_same_buffers_to_the_same_result():
    rng = random.Random(1)
    for _ in range(600):
        expr = random_expression(rng, "ijkl", (0, 1, 2, 2, 2, 2, "M"), operands=3, rows=2)
        expr = add_noise(expr, rng) if rng.random() < 0.5 else expr
        simple, inputs = simplify(expr), random_inputs(expr, SIZES)
        assert fe.batched_einsum(simple.subscripts, simple.rows) == simple
        shape = resolve_shape(expr.output_shape, SIZES)
        results = []
        for row in simple.rows:
            operands = [inputs[a.name].reshape(resolve_shape(a.shape, SIZES)) for a in row]
            results.append(np.einsum(simple.subscripts, *operands).reshape(shape))
        assert_matches_numpy(results, expr, inputs)


@pytest.mark.parametrize("seed", range(12))
def test_kernels_take_and_return_the_callers_shapes(device, seed):
    rng = random.Random(seed)
    noisy = add_noise(random_plain(rng), rng)
    inputs = random_inputs(noisy, SIZES)
    kernel = fe.compile(noisy, device)
    results = kernel(**inputs)
    assert {result.shape for result in results} == {resolve_shape(noisy.output_shape, SIZES)}
    assert_matches_numpy(results, noisy, inputs)
    out = [np.zeros_like(result) for result in results]
    kernel(**inputs, out=out)
    assert_matches_numpy(out, noisy, inputs)


@pytest.mark.parametrize(
    ("expr", "subscripts", "shape"),
    [
        pytest.param(make("abcj,j->abc", ["Ax"], b=3), "aj,j->a", (12, 2), id="a run"),
        pytest.param(make("aub,ab->u", ["Ax"], u=1), "a,a->", (4,), id="across length 1"),
        pytest.param(make("uu->u", ["A"], u=1), "->", (), id="nothing left"),
        pytest.param(make("abab->ab", ["A"]), "aa->a", (4, 4), id="a diagonal"),
        pytest.param(make("ab,ab->", ["xy"], b=0), "a,a->", (0,), id="empty"),
        pytest.param(make("eab->eab", ["A"], e="E"), "ea->ea", ("E", 4), id="after a parameter"),
        pytest.param(make("abi,cdi->abcd", ["AA"]), "ai,ci->ac", (4, 2), id="two subscripts"),
    ],
)
def test_simplifies(expr, subscripts, shape):
    simple = simplify(expr)
    assert (simple.subscripts, simple.rows[0][0].shape) == (subscripts, shape)


@pytest.mark.parametrize(
    "expr",
    [
        pytest.param(make("ab->ba", ["A"]), id="transposed in the output"),
        pytest.param(make("ab,ba->", ["AB"]), id="transposed in an operand"),
        pytest.param(make("ab->a", ["A"]), id="one is summed"),
        pytest.param(make("ab,b->ab", ["Ax"]), id="one is alone"),
        pytest.param(make("aab->ab", ["A"]), id="one is repeated"),
        pytest.param(make("ab->ab", ["A"], a="N"), id="a parameter"),
        pytest.param(make("ab,cd->abdc", ["AA"]), id="the other subscripts"),
        pytest.param(make("ab,cd,ef->abcdfe", ["AAB", "CDD"]), id="by way of another row"),
    ],
)
def test_leaves_alone(expr):
    assert simplify(expr) == expr


@pytest.mark.parametrize("tuned", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_either_form_finds_the_record_of_the_other(cpu, tuned):
    forms = [
        make("ej,j->e", ["Ax"], e="E", j=6),
        make("euab,ab->ue", ["Ax"], e="E", u=1, a=2, b=3),
    ]
    record = fe.tune(forms[tuned], cpu, sizes={"E": 1000}, trials=1, workers=1)
    other = forms[1 - tuned]
    assert record in fe.query(other, cpu)
    explanation = fe.explain(other, cpu)
    assert explanation.route.record == record
    assert ("simplified  out[e] = sum(a, A[e,a] * x[a])" in str(explanation)) == (tuned == 0)
    kernel, inputs = fe.compile(other, cpu), random_inputs(other, {"E": 7})
    assert kernel.record_for({"E": 7}) == record
    assert_matches_numpy(kernel(**inputs), other, inputs)


def test_a_kernel_refuses_the_simplified_shape(cpu):
    kernel = fe.compile(make("ab->", ["A"], b=3), cpu)
    with pytest.raises(fe.FeinsumError, match=r"A must have shape \(2, 3\)"):
        kernel(A=np.ones(6))
