"""Trials a second at several numbers of workers, as JSON: `python benchmarks/workers.py`.

Each count tunes one DG gradient in a new database and with new processes, for a number of trials
that grows with the count. The rate is that from the first finished trial to the last.
"""

import argparse
import json
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import feinsum as fe
from feinsum.backends import find_device
from feinsum.device import Ceilings, Device
from feinsum.expr.spec import Spec, load_specs
from feinsum.store import Database
from feinsum.tuning.workers.ceilings import measure_ceilings

NAME = "dg_grad_p3_b1"


def measure(
    spec: Spec, device: Device, ceilings: Ceilings, workers: int, trials: int
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "feinsum.db"
        with Database.open_for_writing(database) as store:
            store.add_ceilings(device, ceilings)
        start = datetime.now(UTC)
        options = {"trials": trials, "workers": workers, "near_floor": None, "library": False}
        fe.tune(spec.expr, device, sizes=spec.sizes, database=database, **options)
        with closing(sqlite3.connect(database)) as sql:
            rows = sql.execute("SELECT measured_at FROM trials ORDER BY id").fetchall()
    first, *_, last = (datetime.fromisoformat(text) for (text,) in rows)
    return {
        "workers": workers,
        "trials": len(rows),
        "seconds_to_first_trial": round((first - start).total_seconds(), 1),
        "trials_per_second": round((len(rows) - 1) / (last - first).total_seconds(), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workers", nargs="*", type=int, default=[1, 4, 15])
    parser.add_argument("--device", help="by default, the best present")
    parser.add_argument("--trials", type=int, default=6, help="for each worker")
    options = parser.parse_args()
    (spec,) = (one for one in load_specs(Path(__file__).with_name("dg.yaml")) if one.name == NAME)
    device = find_device(options.device)
    ceilings = measure_ceilings(device)
    runs = [measure(spec, device, ceilings, n, n * options.trials) for n in options.workers]
    print(json.dumps({"device": device.name, "einsum": NAME, "runs": runs}, indent=2))


if __name__ == "__main__":
    main()
