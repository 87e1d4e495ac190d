"""Merging the recorded shapes of one pattern, and finding their record again."""

import itertools
import random

import pytest

from feinsum.backends import open_backend
from feinsum.canonical import canonical_form
from feinsum.expr.spec import load_specs
from feinsum.recipe import Allowances
from feinsum.runtime.contraction.catalogue import Catalogue
from feinsum.runtime.contraction.recording import call_counter, recorder_for
from feinsum.store import Database, Outcome, Trial
from running import make_einsum
from stored import text_code


@pytest.fixture
def record(tmp_path, monkeypatch):
    monkeypatch.setenv("FEINSUM_RECORD", str(path := tmp_path / "specs.yaml"))

    def record(*counted):
        for expr, calls in counted:
            count = call_counter(expr)
            for _ in range(calls):
                count()
        recorder_for(path).write()
        return load_specs(path)

    record.path = path
    return record


def product(m, k, n):
    return make_einsum("ik,kj->ij", "A B", i=m, k=k, j=n)


def tuned_test(specs, cpu):
    """Pretend to tune `specs`, and return a test of whether a call then finds a record."""
    with Database.open_for_writing() as database:
        for spec in specs:
            form = canonical_form(spec.expr)
            study = database.begin_study(form, cpu, form.canonical_sizes(spec.sizes))
            database.add_record(study, Trial("direct", 1, {}, Outcome.OK, 1e-3), text_code())
    catalogue = Catalogue(open_backend(cpu), None, Allowances())
    return lambda expr: catalogue.find(expr).entry.is_tuned


def test_every_shape_of_a_sweep_finds_one_of_a_few_records(record, cpu):
    bonds = random.Random(0).sample(list(itertools.product((4, 9, 64, 80, 100), repeat=3)), 30)
    shapes = [
        make_einsum("awb,bstc->awstc", "L M", a=a, b=b, c=c, w=5, s=2, t=2)
        for a, b, c in bonds
        if (min(a, b, c) > 9) == (max(a, b, c) > 9)
    ]
    specs = record(*((expr, 2) for expr in shapes))
    assert len(specs) == 2 < len(shapes)
    assert sum(spec.calls for spec in specs) == 2 * len(shapes)
    assert all(map(tuned_test(specs, cpu), shapes))


def test_the_record_of_a_sweep_is_not_used_far_above_it(record, cpu):
    is_tuned = tuned_test(record((product(8, 9, 10), 1), (product(12, 14, 16), 1)), cpu)
    assert is_tuned(product(20, 5, 7))
    assert not is_tuned(product(2000, 2100, 2200))


@pytest.mark.parametrize(
    ("first", "second", "calls"),
    [
        (product(10**5, 20, 20), product(10**5, 35, 35), 1),
        (product(600, 600, 600), product(600, 9000, 600), 1),
        (product(600, 600, 600), product(700, 700, 700), 100),
    ],
    ids=["short axes", "far apart", "hot"],
)
def test_shapes_that_want_their_own_kernels_stay_apart(record, first, second, calls):
    assert len(record((first, calls), (second, calls))) == 2


def test_a_file_without_times_is_added_to_and_ranked_by_time(record):
    record.path.write_text("- {name: old, calls: 500, subscripts: i->, arrays: {x: [3]}}")
    large, old = record((product(3000, 3000, 3000), 9))
    assert (large.calls, old.calls, old.name) == (9, 500, "old")
    assert large.seconds > old.seconds > 0
