"""What a search came to, as `feinsum tune` prints it."""

from pathlib import Path

import typer

from feinsum.canonical import canonical_form, simplify
from feinsum.cli.output import format_counts
from feinsum.cli.records import print_records
from feinsum.expr.program import Computation, Program
from feinsum.expr.program.printing import format_statement
from feinsum.store import Record, format_seconds, format_settings
from feinsum.store.expressions import summarize
from feinsum.store.vocabulary import Vocabulary
from feinsum.text import labelled, wrap
from feinsum.tuning import Result
from feinsum.tuning.agenda import TuningTask

_ENDINGS = {
    "trials": "the trials are used up",
    "seconds": "the time is up",
    "near_floor": "the best is near the floor",
    "exhausted": "no untried point is left",
}
_MOST_STATEMENTS = 6


def print_result(task: TuningTask, result: Result, database: Path) -> None:
    best, device = result.best, task.pool.device
    at_sizes = f" at {format_settings(best.sizes)}" if best.sizes else ""
    typer.echo(wrap(f"{task.label}{at_sizes} on {device} ({device.name})"))
    entries = [
        *_describe_expression(task.expr),
        ("best", f"{format_seconds(best.seconds)}, {best.gflops:,.1f} GFLOP/s"),
        ("untuned", _describe_default(result)),
        ("floor", _describe_floor(best)),
        ("search", _describe_search(result)),
        ("steps", "\n".join(f"{step.figures}, by {step.space}" for step in result.steps)),
        ("your spaces", "\n".join(map(str, result.showings))),
        ("stored in", str(database)),
    ]
    typer.echo(labelled(entries) + "\n")
    print_records(result.finalists, Vocabulary.of(canonical_form(task.expr)))
    typer.echo()


def _describe_expression(expr: Computation) -> list[tuple[str, str | None]]:
    if isinstance(expr, Program):
        lines = "\n".join(map(format_statement, expr.statements)).splitlines()
        if len(lines) > _MOST_STATEMENTS:
            lines[_MOST_STATEMENTS - 2 : -1] = [f"... {len(lines) - _MOST_STATEMENTS + 1} more"]
        return [("program", "\n".join(lines))]
    simplified = simplify(expr)  # whose indices the parameters have
    return [
        ("einsum", summarize(expr)),
        ("simplified", None if simplified == expr else summarize(simplified)),
    ]


def _describe_default(result: Result) -> str:
    if result.default_seconds is None:
        return "the default failed"
    speedup = f"{result.default_seconds / result.best.seconds:.2f}"
    gain = "nothing tried was faster" if speedup == "1.00" else f"a speed-up of {speedup}x"
    return f"{format_seconds(result.default_seconds)}: {gain}"


def _describe_floor(best: Record) -> str | None:
    if (fraction := best.roofline_fraction) is None:
        return None
    floor = format_seconds(fraction * best.seconds)
    text = f"{floor} at the device's peak rates: the best reaches {fraction:.0%}"
    if round(fraction, 2) > 1:
        text += ", so its data is in a cache, or the rates were measured on a busy device"
    return text


def _describe_search(result: Result) -> str:
    trials = format_counts({"trials": len(result.trials)}) if result.trials else "no new trials"
    if outcomes := ", ".join(f"{count} {name}" for name, count in result.outcomes.items()):
        trials += f" ({outcomes.replace('_', ' ')})"
    of_steps = f", {result.step_trials:,} of them on its steps" if result.step_trials else ""
    return f"{trials} in {result.elapsed:.1f} s{of_steps}; {_ENDINGS[result.ended_by]}"
