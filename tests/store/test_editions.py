"""Records whose kernels an earlier release got wrong."""

from dataclasses import replace

import numpy as np
import pytest

import feinsum as fe
from commands import output
from feinsum.canonical import canonical_form
from feinsum.codegen.folding import Fold
from feinsum.spaces.registry import space_named
from feinsum.store import Database, Outcome, Trial, known_flaw
from running import make_einsum
from stored import run_sql

TOTAL = make_einsum("i->", "x", "float32")


@pytest.fixture
def store_drifting(cpu):
    """Stores the kernel that release 0.1.0 made, as it stored it."""

    def store(space_name="reduction", expr=TOTAL):
        form = canonical_form(expr)
        sizes = dict.fromkeys(form.expr.size_parameters, 1000)
        space = space_named("reduction")(form.expr, sizes, cpu)
        params = space.assess({"fill": 0}).params
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Fold, "run", None)
            code = space.generate(params)
        with Database.open_for_writing() as database:
            study = database.begin_study(form, cpu, sizes)
            database.add_record(study, Trial(space_name, 1, params, Outcome.OK, 1e-3), code)
        run_sql("UPDATE records SET recipe = json_remove(recipe, '$.edition')")
        return fe.query(expr, cpu)[0]

    return store


def test_a_drifting_kernel_is_generated_again_and_its_row_stays(cpu, store_drifting):
    record, rows = store_drifting(), run_sql("SELECT * FROM records")
    (total,) = fe.compile(TOTAL, cpu)(x=np.full(10_000_000, 0.1, np.float32))
    assert total == pytest.approx(1e6, rel=1e-5)
    route = fe.explain(TOTAL, cpu).route
    assert route.record == record
    assert "long sums drifted" in route.notes[0]
    assert "regenerated, because" in output("db", "check", "--run")
    assert run_sql("SELECT * FROM records") == rows


def test_that_of_a_users_space_is_passed_over(cpu, store_drifting):
    store_drifting("mine.py:Strips@0")
    route = fe.explain(TOTAL, cpu).route
    assert route.record is None
    assert "long sums drifted" in route.notes[0]


def test_short_sums_integers_and_new_records_have_no_flaw(store_drifting):
    old = store_drifting()
    assert known_flaw(old, make_einsum("i->", "x", "float32", i=257))
    assert not known_flaw(old, make_einsum("i->", "x", "float32", i=256))
    assert not known_flaw(old, make_einsum("i->", "x", "float64", i=8192))
    assert not known_flaw(old, make_einsum("i->", "x", "int32"))
    assert not known_flaw(replace(old, recipe=replace(old.recipe, edition=1)), TOTAL)


def test_formulas_that_were_written_wrongly_are_flaws(store_drifting):
    old = store_drifting()

    def flaw(text, dtype):
        return known_flaw(old, canonical_form(fe.program(text, [fe.array("x", 8, dtype)])).expr)

    assert flaw("y[i] = sin(x[i])", "float32")
    assert not flaw("y[i] = sin(x[i])", "float64")
    assert flaw("y[i] = 1 / x[i]", "complex128")
    assert flaw("t[i] = x[i] - 1; y[i] = 2 + t[i]", "float64")
    assert not flaw("t[i] = x[i] - 1; y[i] = 2 * t[i]", "float64")
