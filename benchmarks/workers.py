"""Trials a second at several numbers of workers, as JSON: `python benchmarks/workers.py`.

Each count tunes the same four DG gradients at once, in a new database and with new processes, and
never stops near the floor. The time is the whole run's, with its start-up and its finals.
"""

import argparse
import json
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from feinsum.backends import find_device
from feinsum.device import Ceilings, Device
from feinsum.expr.spec import Spec, load_specs
from feinsum.recipe import Allowances
from feinsum.store import Database
from feinsum.tuning import Budget, tuning_sizes
from feinsum.tuning.campaign import Campaign, Task
from feinsum.tuning.ceilings import measure_ceilings
from feinsum.tuning.workforce import Workforce

NAMES = [f"dg_grad_p{order}_b1" for order in range(1, 5)]


def measure(
    specs: list[Spec], device: Device, ceilings: Ceilings, workers: int, seconds: float
) -> dict[str, Any]:
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, Workforce([device], workers, None) as workforce:
        database = Path(folder) / "feinsum.db"
        with Database.open_for_writing(database) as store:
            store.add_ceilings(device, ceilings)
        [crew] = workforce.crews
        tasks = [Task(crew, s.expr, tuning_sizes(s.expr, s.sizes, device), s.name) for s in specs]
        campaign = Campaign(Budget(None, seconds, None), database, Allowances(), len(tasks))
        start, cpu_start = time.monotonic(), time.process_time()
        for _, result in campaign.run(tasks):
            if isinstance(result, Exception):
                raise result
            outcomes.update(result.outcomes)
        elapsed, cpu_seconds = time.monotonic() - start, time.process_time() - cpu_start
    return {
        "workers": workers,
        "trials": outcomes.total(),
        "seconds": round(elapsed, 2),
        "trials_per_second": round(outcomes.total() / elapsed, 2),
        "coordinator_cpu_seconds": round(cpu_seconds, 2),
        "outcomes": outcomes,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workers", nargs="*", type=int, default=[1, 4, 15])
    parser.add_argument("--device", help="by default, the best present")
    parser.add_argument("--seconds", type=float, default=12, help="of searching, for each count")
    options = parser.parse_args()
    specs = [spec for spec in load_specs(Path(__file__).with_name("dg.yaml")) if spec.name in NAMES]
    device = find_device(options.device)
    ceilings = measure_ceilings(device)
    runs = [measure(specs, device, ceilings, count, options.seconds) for count in options.workers]
    print(json.dumps({"device": device.name, "einsums": NAMES, "runs": runs}, indent=2))


if __name__ == "__main__":
    main()
