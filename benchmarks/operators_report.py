"""What the operator benchmark found, as JSON and as a table."""

import json
import re
from dataclasses import asdict
from datetime import UTC, datetime

from operators_sides import DETERMINISTIC, JAX, LIBCEED, OURS, PEERS, TORCH, TUNED, UNTUNED

from feinsum.bench.report import Geomean, Status, package_versions
from feinsum.cli.tables import print_table
from feinsum.plan import count_work

_RIVALS = {"floor": ["floor"], LIBCEED: [LIBCEED], "compilers": [JAX, TORCH]}
"""Our times are compared with the fastest of each list."""
_RATIOS = [(rival, side) for rival in _RIVALS for side in (UNTUNED, TUNED)]
_RATIOS.insert(4, (LIBCEED, DETERMINISTIC))


class Report:
    def __init__(self, command, device, ceilings):
        self._heading = {
            "started_at": datetime.now(UTC).isoformat("T", "seconds"),
            "command": command,
            "versions": package_versions(),
            "device": asdict(device) | {"features": sorted(device.features)},
            "ceilings": asdict(ceilings),
        }
        self._ceilings = ceilings
        self._cases = []

    def add(self, spec, measurements):
        work = count_work(spec.expr, spec.sizes)
        floor = self._ceilings.floor(work)
        seconds = {side: one.seconds for side, one in measurements.items()} | {"floor": floor}
        case = {"name": spec.name, "family": spec.family, "sizes": spec.sizes, "work": asdict(work)}
        measured = {side: asdict(one) | {"noisy": one.noisy} for side, one in measurements.items()}
        self._cases.append(
            case | {"seconds": seconds, "ratios": _ratios(seconds), "measurements": measured}
        )

    @property
    def has_failures(self):
        """Whether one of our own kernels failed. A peer's failure is only a finding."""
        return any(
            side in OURS and one["status"] == Status.FAILED for _, side, one in self._measurements()
        )

    def write(self, path):
        """Replace `path` at a stroke, so that an interruption leaves a whole file."""
        geomeans = {
            family: {name: asdict(mean) for name, mean in means.items()}
            for family, means in self._geomeans().items()
        }
        draft = path.with_name(f".{path.name}.partial")
        draft.write_text(json.dumps(self._heading | {"families": geomeans, "cases": self._cases}))
        draft.replace(path)

    def print(self):
        print("Times are in µs. A ratio is the floor's or a peer's time over ours.")
        columns = ["floor", *OURS, *PEERS]
        rows = [
            [case["name"], *(_time(case, column) for column in columns), _spaces(case)]
            for case in self._cases
        ]
        print_table(["case", *columns, "our spaces"], rows, range(1, len(columns) + 1))
        rows = [[case["name"], *map(_figure, case["ratios"].values())] for case in self._cases]
        for family, means in self._geomeans().items():
            count = sum(case["family"] == family for case in self._cases)
            rows.append([f"geomean {family}", *(_mean(one, count) for one in means.values())])
        print()
        print_table(["case", *_ratios({})], rows, range(1, len(_RATIOS) + 1))
        cases_by_note = {}
        for case, side, one in self._measurements():
            if one["reason"]:
                note = f"{side} {one['status']}: {one['reason'].splitlines()[0]}"
                cases_by_note.setdefault(note, []).append(case["name"])
        for note, names in cases_by_note.items():
            print(f"{note} ({', '.join(names)})")

    def _measurements(self):
        return [(case, *item) for case in self._cases for item in case["measurements"].items()]

    def _geomeans(self):
        families = {}
        for case in self._cases:
            families.setdefault(case["family"], []).append(case["ratios"])
        return {
            family: {name: Geomean.of(ratios[name] for ratios in cases) for name in cases[0]}
            for family, cases in families.items()
        }


def _ratios(seconds):
    def ratio(rival, side):
        theirs = min(filter(None, map(seconds.get, _RIVALS[rival])), default=None)
        return theirs / seconds[side] if theirs and seconds.get(side) else None

    return {f"{rival}/{side}": ratio(rival, side) for rival, side in _RATIOS}


def _time(case, column):
    measurement = case["measurements"].get(column, {})
    if seconds := case["seconds"].get(column):
        return f"{'~' if measurement.get('noisy') else ''}{1e6 * seconds:,.0f}"
    return "failed" if measurement.get("status") == Status.FAILED else "-"


def _spaces(case):
    """Name the space of each of our kernels, or of each of its parts if it has any."""
    ours = (one["details"] for one in case["measurements"].values() if "space" in one["details"])
    return " ".join(
        "+".join(re.findall(r"(\w+)\(", " ".join(one["parts"]))) or one["space"] for one in ours
    )


def _figure(ratio):
    return "-" if ratio is None else f"{ratio:.2f}"


def _mean(mean, count):
    return _figure(mean.value) + (f" (of {mean.cases})" if 0 < mean.cases < count else "")
