"""Count the trials that a search needs to come within 5% of the best known time.

`python benchmarks/search.py --device cuda --output search.json` searches six workloads, without
the library. The best known time is the best that any search of the run found.

- `cold` is the tuner's search, with an empty database.
- `warm` is the same, with the winners of the other workloads' cold searches in the database.
- `random` draws legal points uniformly.
- `optuna` is optuna's default sampler alone, told of illegal and repeated points as pruned.

Each search has 60 trials and keeps eight in flight, as a tuner with eight workers does. Illegal
and repeated points are free, and a kernel that takes over 20 s to build has failed. A kernel is
timed once, for every search that proposes it. The strategies are served in this order, seed after
seed, and at `--seconds` the script reports what it has. `>60 (1.20x)` is a search whose best after
60 trials took 1.2 times the best known.
"""

import argparse
import json
import math
import os
import sys
import tempfile
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from search_baselines import DefaultOptuna, RandomSearch
from search_lab import Lab, Measurement

from feinsum.backends import find_device
from feinsum.canonical import canonical_form
from feinsum.device import Device
from feinsum.expr.spec import Spec, load_specs
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.spaces.direct import DirectSpace
from feinsum.store import Database, DeviceIdentity, Outcome, location
from feinsum.tuning.search.proposals import Candidate, Search
from feinsum.tuning.search.warm_start import find_hints

WORKLOADS = "dg_grad_p3_b1 dg_grad_p4_b1 sem_interp_n8 sem_interp_n10 tccg_10 tccg_11"
STRATEGIES = ("cold", "warm", "random", "optuna")
NEAR = 1.05


class Workload:
    def __init__(self, spec: Spec, scale: float, device: Device, lab: Lab, workers: int) -> None:
        self.name, self.form = spec.name, canonical_form(spec.expr)
        sizes = self.form.canonical_sizes(spec.sizes)
        self.sizes = {name: math.ceil(scale * size) for name, size in sizes.items()}
        spaces = Resolver(device).spaces(
            self.form.expr, self.sizes, Allowances(library=False), whole=True
        )
        self.spaces = [space for space in spaces if not isinstance(space, DirectSpace)] or spaces
        # As in the tuner, workers that have no space to survey look at the first again.
        surveys = [(space, 0) for space in self.spaces]
        if not self.spaces[0].is_small:
            surveys += [(self.spaces[0], seed) for seed in range(len(surveys), workers)]
        self.surveys = [(space, seed, lab.survey(space, seed)) for space, seed in surveys]


class Step(NamedTuple):
    candidate: Candidate
    measurement: Measurement | None


class Run:
    """One search. Like a tuner's, a proposal is made before the results of the last few are in."""

    def __init__(
        self, workload: Workload, strategy: str, seed: int, teachers: Sequence["Run"]
    ) -> None:
        self.workload, self.strategy, self.seed = workload, strategy, seed
        self.steps: list[Step] = []
        self._attempts = 0
        self.is_done = False
        self._teachers = teachers
        self._flying: deque[tuple[Candidate, Future[Measurement | None]]] = deque()

    @property
    def priority(self) -> tuple[int, ...]:
        """The least is served first, in case the time runs out."""
        return self.seed, STRATEGIES.index(self.strategy), self._attempts

    def advance(self, lab: Lab, trials: int, workers: int) -> bool:
        """Take one result in or make one attempt at a proposal. Returns False if it must wait."""
        is_surveyed = all(survey.done() for *_, survey in self.workload.surveys)
        if not (is_surveyed and all(teacher.is_done for teacher in self._teachers)):
            return False
        wants_more = len(self.steps) + len(self._flying) < trials and not self._search.exhausted
        if wants_more and len(self._flying) < workers:
            return not lab.is_saturated and self._propose(lab)
        self.is_done = not self._flying
        return self.collect()

    def collect(self) -> bool:
        if not (self._flying and self._flying[0][1].done()):
            return False
        candidate, future = self._flying.popleft()
        self.steps.append(step := Step(candidate, future.result()))
        self._search.tell(candidate, step.measurement and step.measurement.seconds)
        return True

    def _propose(self, lab: Lab) -> bool:
        self._attempts += 1
        if candidate := self._search.propose():
            [space] = [one for one in self.workload.spaces if one.name == candidate.space]
            self._flying.append((candidate, lab.measure(space, candidate.params)))
        return True

    @cached_property
    def _search(self) -> Search | RandomSearch | DefaultOptuna:
        spaces = self.workload.spaces
        if baseline := {"random": RandomSearch, "optuna": DefaultOptuna}.get(self.strategy):
            return baseline(spaces, self.seed)
        search = Search(spaces, [], self.seed)
        for space, seed, survey in self.workload.surveys:
            points = survey.result()
            (search.add_starts if seed else search.open)(
                space, points if isinstance(points, list) else []
            )
        with tempfile.TemporaryDirectory() as folder:
            with Database.open_for_writing(Path(folder, "others.db")) as database:
                for teacher in self._teachers:
                    teacher.store_winner(database)
            location.SHIPPED_DATABASE = Path(folder, "absent.db")  # it may know this very workload
            search.add_hints(find_hints(spaces, database.path))
        return search

    def store_winner(self, database: Database) -> None:
        workload = self.workload
        if timed := [(each.measurement, each.candidate) for each in self.steps if each.measurement]:
            best, candidate = min(timed, key=lambda pair: pair[0].seconds)
            study = database.begin_study(workload.form, workload.spaces[0].device, workload.sizes)
            database.add_record(study, candidate.trial(Outcome.OK, best.seconds), best.code)


def plan_runs(workloads: Sequence[Workload], seeds: int) -> list[Run]:
    """A warm run learns from the cold runs of the other workloads."""
    runs = []
    for seed in range(seeds):
        cold = [Run(workload, "cold", seed, []) for workload in workloads]
        for own in cold:
            others = [run for run in cold if run.workload.form.key != own.workload.form.key]
            runs += [own, Run(own.workload, "warm", seed, others)]
            runs += [Run(own.workload, baseline, seed, []) for baseline in ("random", "optuna")]
    return runs


def race(runs: Sequence[Run], lab: Lab, trials: int, workers: int, deadline: float) -> None:
    while (live := [run for run in runs if not run.is_done]) and time.monotonic() < deadline:
        live.sort(key=lambda run: run.priority)
        if not any(run.advance(lab, trials, workers) for run in live):
            time.sleep(0.01)
    for run in runs:
        while run.collect():
            pass


def summarise(runs: Sequence[Run]) -> dict[str, Any]:
    """Of the runs of one workload."""
    times = {run: [m and m.seconds for _, m in run.steps] for run in runs if run.steps}
    best = min((t for each in times.values() for t in each if t), default=None)

    def describe(run: Run, seconds: Sequence[float | None]) -> dict[str, Any]:
        ratios = [(t / best, number) for number, t in enumerate(seconds, 1) if t and best]
        return {
            "strategy": run.strategy,
            "seed": run.seed,
            "finished": run.is_done,
            "trials_needed": next((number for ratio, number in ratios if ratio <= NEAR), None),
            "best_over_best_known": min(ratios)[0] if ratios else None,
            "seconds": seconds,
        }

    return {"best_known_seconds": best, "runs": [describe(*pair) for pair in times.items()]}


def format_table(workloads: dict[str, Any]) -> str:
    """Trials needed by each seed. A run that fell short shows how far it went, and how near."""

    def outcome(run: dict[str, Any]) -> str:
        ratio = run["best_over_best_known"]
        shortfall = f">{len(run['seconds'])}" + (f" ({ratio:.2f}x)" if ratio else "")
        return str(run["trials_needed"] or shortfall)

    rows = [["Workload", "Best known, µs", *STRATEGIES], ["---", *["--:"] * (1 + len(STRATEGIES))]]
    for name, result in workloads.items():
        best, runs = result["best_known_seconds"], result["runs"]
        cells = [
            ", ".join(outcome(run) for run in runs if run["strategy"] == s) for s in STRATEGIES
        ]
        rows.append([name, f"{1e6 * best:.1f}" if best else "", *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def parse_arguments(names: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--workloads", nargs="+", choices=names, default=WORKLOADS.split(), metavar="NAME")
    add("--device")
    add("--seconds", type=float, default=600, help="when to stop and report what there is")
    add("--trials", type=int, default=60, help="of each search")
    add("--seeds", type=int, default=3, help="later ones get the time that the earlier leave")
    add("--workers", type=int, default=8, help="of the tuner that each search stands for")
    add("--scale", type=float, default=1, help="multiplies the size parameters")
    add("--output", type=Path, help="a file for every time, as JSON")
    return parser.parse_args()


def main() -> None:
    start = time.monotonic()
    sys.setswitchinterval(1e-3)  # the threads that feed the lab must not wait for a search
    files = Path(__file__).parent.glob("*.yaml")
    specs = {spec.name: spec for file in files for spec in load_specs(file)}
    options = parse_arguments(list(specs))
    device = find_device(options.device)
    # On a CPU, building would disturb timing.
    builders = 1 if device.kind == "cpu" else max(1, len(os.sched_getaffinity(0)) - 2)
    with closing(Lab(device, builders)) as lab:
        workloads = [
            Workload(specs[name], options.scale, device, lab, options.workers)
            for name in options.workloads
        ]
        runs = plan_runs(workloads, options.seeds)
        race(runs, lab, options.trials, options.workers, start + options.seconds)
        kernels = [future.result() for future in lab.measurements.values() if future.done()]
        tally = f"{len(kernels)} kernels, of which {kernels.count(None)} failed,"
        results = {w.name: summarise([run for run in runs if run.workload is w]) for w in workloads}
        print(format_table(results))
        print(f"\n{tally} in {time.monotonic() - start:.0f} s on {device.name}", flush=True)
        if options.output:
            settings = {name: getattr(options, name) for name in ("trials", "workers", "scale")}
            report = {"device": asdict(DeviceIdentity.of(device)), **settings, "workloads": results}
            options.output.write_text(json.dumps(report) + "\n")


if __name__ == "__main__":
    main()
