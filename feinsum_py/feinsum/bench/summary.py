"""A report as text: the cells of its tables, and notes on what they leave blank."""

from typing import TypeAlias

from feinsum.bench.report import (
    DEFAULT,
    LIBRARY_FREE,
    TUNED,
    Case,
    Measurement,
    Report,
    Status,
    geomeans,
)
from feinsum.store import format_seconds

TextTable: TypeAlias = tuple[list[str], list[list[str]]]
"""A table is headers and rows."""

_FIGURES = ["tuned\n%", "default\n%", "peer\n%", "tuned\nspeed-up", "library-free\nspeed-up"]


def heading(report: Report) -> str:
    text = f"{report.device} ({report.device.name})"
    if ceilings := report.ceilings:
        rates = ", ".join(f"{k} {rate / 1e9:,.0f}" for k, rate in ceilings.flops_per_second.items())
        text += f": copy {ceilings.bytes_per_second / 1e9:,.1f} GB/s; GFLOP/s: {rates}"
    return text


def tables(report: Report) -> list[TextTable]:
    return [time_table(report), kernel_table(report), figure_table(report), family_table(report)]


def time_table(report: Report) -> TextTable:
    libraries = [
        library
        for library in report.cases[0].measurements
        if library == TUNED or any(_was_tried(case, library) for case in report.cases)
    ]
    rows = [
        [case.name, *(_time(case.measurements[library]) for library in libraries)]
        for case in report.cases
    ]
    return ["case", *libraries], rows


def kernel_table(report: Report) -> TextTable:
    tuned = ((case.name, case.measurements[TUNED]) for case in report.cases)
    rows = [[name, one.space or "-", one.route or "-", _scratch(one)] for name, one in tuned]
    return ["tuned kernel", "space", "route", "scratch"], rows


def figure_table(report: Report) -> TextTable:
    rows = [
        [
            case.name,
            *(_percent(case.fraction_of_floor(x)) for x in (TUNED, DEFAULT, case.fastest_peer)),
            _factor(case.speedup(TUNED)),
            _factor(case.speedup(LIBRARY_FREE)),
        ]
        for case in report.cases
    ]
    return ["case", *_FIGURES], rows


def family_table(report: Report) -> TextTable:
    groups = list(report.families().items())
    if len(groups) > 1:
        groups.append(("all", report.cases))
    rows = []
    for family, cases in groups:
        row = [family, str(len(cases))]
        for name, mean in geomeans(cases).items():
            figure = (_factor if name.endswith("speedup") else _percent)(mean.value)
            row.append(f"{figure} (of {mean.cases})" if 0 < mean.cases < len(cases) else figure)
        rows.append(row)
    return ["geomean", "cases", *_FIGURES, "default\nspeed-up"], rows


def notes(report: Report) -> list[str]:
    """Return a line for each distinct reason, with the cases that it holds for."""
    cases_by_note: dict[str, list[str]] = {}
    for case in report.cases:
        for library, measurement in case.measurements.items():
            is_repeat = library == LIBRARY_FREE and measurement == case.measurements[TUNED]
            if measurement.reason and not is_repeat:
                note = f"{library} {measurement.status}: {measurement.reason.splitlines()[0]}"
                cases_by_note.setdefault(note, []).append(case.name)
    lines = ["% is of the floor; speed-up is over the fastest peer; ~ marks a noisy time."]
    if any(one.is_view for case in report.cases for one in case.measurements.values()):
        lines.append("* marks a result that is a permuted view, and not C-contiguous.")
    for note, names in cases_by_note.items():
        lines.append(note if len(names) == len(report.cases) else f"{note} ({', '.join(names)})")
    if unfinished := report.selected[len(report.cases) :]:
        lines.append(f"unfinished: {', '.join(unfinished)}")
    return lines


def _was_tried(case: Case, library: str) -> bool:
    return case.measurements[library].status in (Status.EXECUTED, Status.FAILED)


def _time(measurement: Measurement) -> str:
    if measurement.seconds is None:
        return "failed" if measurement.status == Status.FAILED else "-"
    return "~" * measurement.noisy + "*" * measurement.is_view + format_seconds(measurement.seconds)


def _percent(fraction: float | None) -> str:
    return "-" if fraction is None else f"{100 * fraction:.0f}"


def _factor(factor: float | None) -> str:
    return "-" if factor is None else f"{factor:.2f}x"


def _scratch(measurement: Measurement) -> str:
    nbytes = measurement.details.get("scratch_bytes")
    return "-" if nbytes is None else f"{nbytes:,} B"
