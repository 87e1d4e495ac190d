"""Tuning with the library, with steps, and within a caller's allowances."""

import json
import pickle

import numpy as np
import pytest

import feinsum as fe
from commands import output
from feinsum.canonical import canonical_form
from feinsum.errors import ArgumentError, ArgumentTypeError
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.spaces.chain import ChainSpace
from feinsum.spaces.direct import DirectSpace
from feinsum.store import StoredRecords
from feinsum.tuning import Budget
from feinsum.tuning.verification.data import RandomData
from feinsum.tuning.verification.reference import EinsumReference
from feinsum.tuning.workers.builder import SpaceName
from running import assert_matches_numpy, make_einsum, random_inputs
from tuning_runs import open_tuner

EXTENTS = {"a": 300, "b": 310, "c": 290, "d": 280}
PRODUCT = make_einsum("ab,bc->ac", "A B", **EXTENTS)
TRIPLE = make_einsum("ab,bc,cd->ad", "A B C", **dict.fromkeys("abcd", 270))


@pytest.fixture(scope="module")
def tuner(cpu, tmp_path_factory):
    with open_tuner(cpu, tmp_path_factory.mktemp("routes") / "shared.db") as shared:
        yield shared


def check(kernel, sizes=None):
    inputs = random_inputs(kernel.expr, sizes or {})
    assert_matches_numpy(kernel(**inputs), kernel.expr, inputs)


def test_a_search_that_the_library_ends_leaves_a_library_free_record(tuner, cpu):
    result, path = tuner.tune(PRODUCT, budget=Budget(trials=1)), tuner.database.path
    assert [trial.space for trial in result.trials] == ["library"]
    assert [record.route for record in result.finalists] == ["library", "generated"]
    kernel = fe.compile(PRODUCT, cpu, path, library=False)
    assert kernel.record_for().route == "generated"
    check(kernel)
    check(fe.compile(PRODUCT, cpu, path))
    assert "library=False" in str(fe.explain(PRODUCT, cpu, path, library=False))
    assert "// library GEMM in float64" in fe.explain(PRODUCT, cpu, path).route.sources()[0]


def test_steps_are_stored_under_their_own_keys_and_shared(tuner, cpu):
    result, path = tuner.tune(TRIPLE, budget=Budget(trials=3)), tuner.database.path
    assert "chain" in {record.space for record in result.finalists}
    step = make_einsum("ij,jk->ik", "X Y", **dict.fromkeys("ijk", 270))
    assert result.steps == fe.query(step, cpu, path)[:1]
    assert len(result.trials) == 3, "the step's count as the chain's"
    rows = json.loads(output("db", "list", "--json", "--database", path))
    trials = {row["key"]: row["trials"] for row in rows}
    assert trials[canonical_form(step).key] == result.step_trials
    assert trials[canonical_form(TRIPLE).key] == 3 - result.step_trials
    check(fe.compile(TRIPLE, cpu, path))
    assert tuner.tune(TRIPLE, budget=Budget(trials=1)).steps == ()

    # A builder on a cluster gets the steps' code with its request, and no path of ours.
    chain = ChainSpace(
        canonical_form(TRIPLE).expr, {}, cpu, None, Resolver(cpu, StoredRecords(cpu, path))
    )
    point = chain.starting_points()[0] | {"library": 0}
    exported = pickle.dumps(SpaceName.for_export(chain, point))
    assert str(path.parent).encode() not in exported
    abroad = ChainSpace(chain.expr, {}, cpu, None, pickle.loads(exported).resolver)
    carried = abroad.resolver.resolve(canonical_form(step).expr, {}, Allowances(library=False))
    assert carried.source is not None
    assert abroad.generate(point).recipe.kernels == carried.code.recipe.kernels

    # Too many operands for one kernel, so the default is a chain.
    subscripts = "ab,bc,cd,de,ef,fg,gh,hi,ij->aj"
    longer = make_einsum(subscripts, "A B C D E F G H I", **dict.fromkeys("abcdefghij", 270))
    route = fe.explain(longer, cpu, path, library=False).route
    stored = next(one for one in fe.query(step, cpu, path) if one.route == "generated")
    assert route.record is None
    assert route.code.recipe.kernels == stored.recipe.kernels


def test_a_record_over_the_cap_is_passed_over_only_at_large_sizes(tuner, cpu):
    path = tuner.database.path
    expr = make_einsum("ea,ab,bc,ec->e", "u M N v", a=30, b=30, c=30)
    best = tuner.tune(expr, {"E": 100}, Budget(trials=1), spaces=[DirectSpace]).best
    cap = best.recipe.scratch_bytes({"N0": 200})
    kernel = fe.compile(expr, cpu, path, scratch_bytes=cap)
    assert kernel.record_for({"E": 200}) == best
    explanation = fe.explain(expr, cpu, path, sizes={"E": 201}, scratch_bytes=cap)
    assert f"scratch_bytes={cap}" in explanation.route.notes[0]
    assert explanation.route.code.recipe.scratch_bytes({"N0": 201}) <= cap
    check(kernel, {"E": 201})


def test_a_candidate_over_the_cap_is_tried_again_without_it(tuner, monkeypatch):
    expr = make_einsum("ab,bc,c->a", "A B x", a=9, b=8, c=7)
    with monkeypatch.context() as patch:
        patch.setattr(tuner, "_allowed", Allowances(scratch_bytes=0))
        capped = tuner.tune(expr, budget=Budget(trials=2), spaces=[DirectSpace])
    assert capped.outcomes == {"not_allowed": 1, "ok": 1}
    assert capped.best.recipe.scratch == ()
    [trial] = tuner.tune(expr, budget=Budget(trials=1), spaces=[DirectSpace]).trials
    assert (trial.params, trial.outcome) == (capped.trials[0].params, "ok")


def test_only_a_tf32_recipe_may_have_tf32s_errors():
    expr = make_einsum("ab,bc->ac", "A B", "float32", a=8, b=64, c=8)
    data = RandomData(expr, {})
    a, b = (data.values(x, np.arange(512).reshape(x.shape)) for x in expr.arrays.values())
    a, b = ((x.view(np.uint32) >> 13 << 13).view(np.float32) for x in (a, b))
    reference = EinsumReference(data)
    assert reference.mismatch(0, (a @ b).ravel())
    assert not reference.mismatch(0, (a @ b).ravel(), tf32=True)
    assert reference.mismatch(0, (a[:, 1:] @ b[1:]).ravel(), tf32=True)


@pytest.mark.parametrize("call", [fe.tune, fe.compile, fe.explain])
def test_bad_allowances_are_refused(cpu, call):
    with pytest.raises(ArgumentError, match="scratch_bytes"):
        call(PRODUCT, cpu, scratch_bytes=-1)
    with pytest.raises(ArgumentTypeError, match="library"):
        call(PRODUCT, cpu, library="no")
