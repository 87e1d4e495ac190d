"""Time each database tool on made-up databases, each with ten times the rows of the last.

python benchmarks/database_tools.py [EINSUMS...]
"""

import random
import sys
import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.cli import main
from feinsum.recipe import Code, Grid, Launch, Recipe, source_digest
from feinsum.store import Database, Outcome, Trial

TRIALS, RECORDS = 40, 10


def fill(path: Path, einsums: int) -> None:
    rng, device = random.Random(0), fe.devices()[0]
    with Database.open_for_writing(path) as database:
        for number in range(einsums):
            operands = fe.array("A", ("E", 2 + number)), fe.array("x", 2 + number)
            form = canonical_form(fe.einsum("ej,j->e", *operands))
            study = database.begin_study(form, device, form.canonical_sizes({"E": 1000}))
            for point in range(TRIALS):
                params = {"tile": point // 5, "warps": point % 5}
                trial = Trial("made_up", 1, params, Outcome.OK, rng.uniform(1e-4, 1e-3))
                database.add_trial(study, trial)
                if point < RECORDS:
                    source = f"// einsum {number}, point {point}\n" * 200
                    launch = Launch(source_digest(source), Grid(("N0",)), 1, 0, ())
                    code = Code(Recipe((launch,)), {launch.kernel: source})
                    database.add_record(study, trial, code)


def time_tools(folder: Path, einsums: int) -> dict[str, float]:
    source, merged = folder / "source.db", folder / "merged.db"
    fill(source, einsums)
    commands = {
        "merge": ["db", "merge", source],
        "merge again": ["db", "merge", source],
        "list": ["db", "list"],
        "check": ["db", "check"],
        "export": ["db", "export"],
        "report": ["report", "--output", folder / "report.html"],
        "prune": ["db", "prune", "--yes"],
    }
    seconds = {}
    for name, command in commands.items():
        start = time.process_time()
        with redirect_stdout(StringIO()):
            status = main([*map(str, command), "--database", str(merged)], standalone_mode=False)
        assert not status, name
        seconds[name] = time.process_time() - start
    return seconds


if __name__ == "__main__":
    for number, einsums in enumerate([1, *(map(int, sys.argv[1:] or (100, 1000)))]):
        with tempfile.TemporaryDirectory() as folder:
            seconds = time_tools(Path(folder), einsums)
        if number:  # the first round only loads the modules
            figures = ", ".join(f"{name} {time:.2f}" for name, time in seconds.items())
            print(f"{einsums * RECORDS:,} records, {einsums * TRIALS:,} trials, CPU s: {figures}")
