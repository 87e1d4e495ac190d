"""The result files of the benchmarks, as `publish.py` reads them."""

import json
import sys
from collections import Counter
from dataclasses import dataclass

COMPILERS = ("jax", "torch")


@dataclass(frozen=True)
class EinsumCase:
    """One of the cases of `feinsum bench`."""

    data: dict

    @property
    def ours(self):
        """What a user gets: the tuned kernel if there is one, else the default."""
        return "default" if self.figure("tuned", "status") == "unsupported" else "tuned"

    def figure(self, library, name):
        """`library` may also be "ours" or "peer"."""
        if library in ("ours", "peer"):
            library = self.ours if library == "ours" else self.data["fastest_peer"]
        return self.data["measurements"].get(library, {}).get(name)

    def speedup(self, library, over="peer"):
        return ratio(self.figure(over, "seconds"), self.figure(library, "seconds"))

    def is_view(self, library):
        return bool((self.figure(library, "details") or {}).get("view"))


@dataclass(frozen=True)
class OperatorCase:
    """One of the cases of `operators.py`."""

    data: dict

    def seconds(self, *sides):
        """The least time of those among the sides that ran."""
        return min(filter(None, map(self.data["seconds"].get, sides)), default=None)

    def speedup(self, side, over=("libceed", *COMPILERS)):
        return ratio(self.seconds(*over), self.seconds(side))


def ratio(numerator, denominator):
    return numerator / denominator if numerator and denominator else None


def read_runs(paths):
    return [json.loads(path.read_text()) for path in paths]


def read_cases(paths, kind=EinsumCase):
    cases = [kind(data) for run in read_runs(paths) for data in run["cases"]]
    [(name, count)] = Counter(case.data["name"] for case in cases).most_common(1)
    if count > 1:
        sys.exit(f"{name} would count {count} times in {', '.join(path.name for path in paths)}")
    return cases


def read_replays(paths):
    """The seconds of both passes of `replay.py`, by library and trace and then by way."""
    replays = {}
    for run in read_runs(paths):
        for row in run["rows"]:
            ways = replays.setdefault((run["library"], row["trace"]), {})
            ways[row["way"]] = row["first"], row["second"]
    return replays


def by_family(cases):
    families = {}
    for case in cases:
        families.setdefault(case.data["family"], []).append(case)
    return families
