"""Ways to fill a database without tuning."""

import dataclasses
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from feinsum.canonical import canonical_form
from feinsum.expr import array, batched_einsum
from feinsum.recipe import Allowances, Code, Grid, Launch, Recipe, source_digest
from feinsum.store import Database, Layers, Outcome, Trial, default_database_path

FORMAT_1 = Path(__file__).parent / "store" / "formats" / "1" / "feinsum.db"
"""What `feinsum tune --trials 5` of release 0.1.0 stored on a CPU, for GRADIENT and a product."""

SUBSCRIPTS = "xre,rij,ej->xei"
GRADIENT = batched_einsum(
    SUBSCRIPTS,
    [[array("J", (3, 3, "E")), array("D", (3, 4, 4)), array(u, ("E", 4))] for u in "uv"],
)
RESPELT = batched_einsum(
    "kb,cak,adb->ckd",
    [[array(f, ("K", 4)), array("G", (3, 3, "K")), array("R", (3, 4, 4))] for f in "qp"],
)


def elsewhere(device, **changes):
    """A device that this machine does not have."""
    return dataclasses.replace(device, **{"name": "Imagined 9000", **changes})


def text_code(source="// kernel\n"):
    """Code that can be stored but not run."""
    digest = source_digest(source)
    return Code(Recipe((Launch(digest, Grid(("N0",)), 1, 0, ()),)), {digest: source})


def store(device, seconds=1e-3, *, elements=1000, params=None, code=None, database=None):
    """Add a record of GRADIENT that cannot be run."""
    trial = Trial("direct", 1, params or {"tile": 8}, Outcome.OK, seconds)
    return _add(device, elements, trial, code or text_code(), database)


def store_trials(device, trials, *, elements=1000, database=None):
    """Add a study of GRADIENT."""
    form = canonical_form(GRADIENT)
    with Database.open_for_writing(database) as db:
        study = db.begin_study(form, device, form.canonical_sizes({"E": elements}))
        for trial in trials:
            db.add_trial(study, trial)


def records(database=None, expr=GRADIENT):
    with Layers.open(database) as layers:
        return layers.records(canonical_form(expr))


def run_sql(statement, *values, database=None):
    with closing(sqlite3.connect(database or default_database_path())) as connection, connection:
        return connection.execute(statement, values).fetchall()


def files_under(folder):
    """For telling that nothing changed."""
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def store_runnable(device, seconds=1e-3, *, elements=1000, recorded_as=None, **changes):
    """Add the default kernel of GRADIENT on `device` as a record."""
    space, params, code = _default(device)
    trial = Trial(space.name, space.version, params, Outcome.OK, seconds)
    code = changes.pop("code", code)
    return _add(recorded_as or device, elements, dataclasses.replace(trial, **changes), code, None)


@cache
def _default(device):
    from running import default_point

    form = canonical_form(GRADIENT)
    space, params = default_point(form.expr, form.canonical_sizes({"E": 1000}), device)
    return space, params, space.generate(params)


def _add(device, elements, trial, code, database):
    form = canonical_form(GRADIENT)
    with Database.open_for_writing(database) as db:
        study = db.begin_study(form, device, form.canonical_sizes({"E": elements}))
        return db.add_record(study, trial, code)


def store_default(device, expr, **changes):
    """Add the default generated kernel of any einsum as a record, with all its sizes 1000."""
    from feinsum.spaces.registry import space_named
    from running import default_point

    form = canonical_form(expr)
    sizes = dict.fromkeys(form.expr.size_parameters, 1000)
    space, params = default_point(form.expr, sizes, device, Allowances(library=False))
    version = space_named(changes.get("space", space.name)).version
    trial = dataclasses.replace(Trial(space.name, version, params, Outcome.OK, 1e-3), **changes)
    with Database.open_for_writing() as db:
        return db.add_record(db.begin_study(form, device, sizes), trial, space.generate(params))


def store_point(device, expr, space, params, *, size=100_000, seconds=1e-3, database=None):
    """Add any point of version 1 of a space as a record that cannot be run."""
    form, trial = canonical_form(expr), Trial(space, 1, params, Outcome.OK, seconds)
    with Database.open_for_writing(database) as db:
        study = db.begin_study(form, device, dict.fromkeys(form.expr.size_parameters, size))
        return db.add_record(study, trial, text_code())
