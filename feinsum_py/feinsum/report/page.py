"""Gathering what the page shows. Its words and its look are in `templates`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import jinja2

from feinsum.device import Ceilings
from feinsum.errors import DatabaseError
from feinsum.expr.spec import Spec
from feinsum.report import charts
from feinsum.report.comparison import Comparison, by_device
from feinsum.report.importance import FEWEST_TRIALS, parameter_importance
from feinsum.report.plot import Plot
from feinsum.store import Outcome, Trial, format_seconds, format_settings, read_code
from feinsum.store.contents import Contents
from feinsum.store.entries import Workload
from feinsum.store.naming import named_workloads
from feinsum.store.vocabulary import Vocabulary
from feinsum.version import __version__

_SUCCESSES = (Outcome.OK, Outcome.SLOW)


class _Failures(NamedTuple):
    outcome: Outcome
    trials: int
    commonest_message: str


@dataclass(frozen=True)
class _Section:
    """A section is all that is shown of one workload."""

    anchor: str
    name: str
    workload: Workload
    definition: str
    vocabulary: Vocabulary
    searches: list[list[Trial]]

    @cached_property
    def trials(self) -> list[Trial]:
        return [trial for search in self.searches for trial in search]

    @cached_property
    def main_space_trials(self) -> list[Trial]:
        """Give the timed trials of the winner's space, or else the fastest trial's, to show."""
        timed = [trial for trial in self.trials if trial.seconds]
        leader = self.workload.best or min(timed, key=attrgetter("seconds"), default=None)
        space_of = attrgetter("space", "space_version")
        return [
            replace(trial, params=self.vocabulary.params(trial.space, trial.params))
            for trial in timed
            if space_of(trial) == space_of(leader)
        ]

    def sources(self) -> list[tuple[str, str]]:
        """Return the winner's files by name, or why they cannot be shown."""
        best = self.workload.best
        if best is None:
            return []
        try:
            texts = read_code(best).sources.values()
        except DatabaseError as error:
            return [("Not shown", str(error))]
        return [(path.name, text) for path, text in zip(best.kernel_paths, texts, strict=True)]


@dataclass(frozen=True)
class _DevicePart:
    name: str
    ceilings: Ceilings | None
    sections: list[_Section]

    def roofline(self) -> Plot | None:
        winners = [
            charts.TimedWork(each.name, each.workload.latest.work, best.seconds, f"#{each.anchor}")
            for each in self.sections
            if (best := each.workload.best)
        ]
        return charts.roofline_chart(winners, self.ceilings)


def render_page(
    contents: Contents, specs: Sequence[Spec] = (), comparisons: Sequence[Comparison] = ()
) -> str:
    """Render a page that needs no other file, no network and no script."""
    sections = _sections(contents, specs)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"seconds": format_seconds, "settings": format_settings}
    return environment.get_template("page.html").render(
        database=contents.path.name,
        version=__version__,
        sections=sections,
        devices=_device_parts(contents, sections),
        comparisons=by_device(comparisons),
        trials=[trial for section in sections for trial in section.trials],
        charts=charts,
        failures_by_kind=_failures_by_kind,
        parameter_importance=parameter_importance,
        fewest_trials=FEWEST_TRIALS,
    )


def _sections(contents: Contents, specs: Sequence[Spec]) -> list[_Section]:
    by_study: dict[int, list[Trial]] = defaultdict(list)
    for entry in contents.trials.values():
        by_study[entry.study.id].append(entry.trial)
    return [
        _Section(
            f"einsum-{number}",
            *named,
            [by_study[study.id] for study in named.workload.studies if study.id in by_study],
        )
        for number, named in enumerate(named_workloads(contents, specs), 1)
    ]


def _device_parts(contents: Contents, sections: Sequence[_Section]) -> list[_DevicePart]:
    parts: dict[tuple[str, str], _DevicePart] = {}
    for section in sections:
        device = section.workload.latest.device
        if device.model not in parts:
            latest = contents.latest_ceilings.get(device.model)
            parts[device.model] = _DevicePart(str(device), latest.ceilings if latest else None, [])
        parts[device.model].sections.append(section)
    return list(parts.values())


def _failures_by_kind(trials: Iterable[Trial]) -> list[_Failures]:
    """Group the failures by kind, the commonest first."""
    messages: dict[Outcome, Counter[str]] = defaultdict(Counter)
    for trial in trials:
        if trial.outcome not in _SUCCESSES:
            messages[trial.outcome][trial.message] += 1
    kinds = (_Failures(kind, n.total(), n.most_common(1)[0][0]) for kind, n in messages.items())
    return sorted(kinds, key=lambda failures: -failures.trials)
