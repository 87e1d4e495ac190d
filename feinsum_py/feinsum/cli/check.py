"""`feinsum db check`: whether a database can be trusted to be whole, and its kernels right."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from feinsum.cli.options import DatabaseOption, JsonOption
from feinsum.cli.output import format_counts, print_json
from feinsum.errors import ArgumentError

if TYPE_CHECKING:
    from feinsum.rerun import Rerun
    from feinsum.store.upkeep.checking import CheckedContents

_LONGEST_TIMEOUT = 86_400


def check(
    database: DatabaseOption = None,
    run: Annotated[
        bool, typer.Option("--run", help="Also run, regenerate and verify the kernels.")
    ] = False,
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Run only this many records.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another gives another sample.")] = 0,
    timeout: Annotated[
        int,
        typer.Option(
            metavar="S", min=1, max=_LONGEST_TIMEOUT, help="A record that takes longer has failed."
        ),
    ] = 300,
    as_json: JsonOption = False,
) -> None:
    """Check the tables, the keys, and the kernel files with their hashes."""
    from feinsum.store.contents import Fault
    from feinsum.store.location import database_path
    from feinsum.store.upkeep.checking import CheckedContents

    if sample and not run:
        raise ArgumentError("--sample needs --run")
    with CheckedContents.open(database_path(database)) as contents:
        strays = [str(path) for path in contents.stray_files]
        reruns = _rerun(contents, timeout, sample, seed) if run else []
    failed = (rerun for rerun in reruns if rerun.verdict == "failed")
    faults = contents.faults + [Fault("records", each.entry.id, each.detail) for each in failed]
    if as_json:
        print_json(
            {
                "database": str(contents.path),
                "sound": contents.sound_rows,
                "faults": [fault._asdict() for fault in faults],
                "stray_files": strays,
                "runs": list(map(_run_to_json, reruns)),
            }
        )
    else:
        typer.echo(f"well formed: {format_counts(contents.sound_rows)}")
        _print_runs(reruns)
        if strays:
            typer.echo(f"named by no record, and harmless: {format_counts({'files': len(strays)})}")
        for fault in faults:
            typer.echo(f"fault in {fault}")
        verdict = format_counts({"faults": len(faults)}) if faults else "no fault"
        typer.echo(f"found {verdict} in {contents.path}")
    if faults:
        raise typer.Exit(1)


def _rerun(
    contents: "CheckedContents", timeout: float, sample: int | None, seed: int
) -> list["Rerun"]:
    from feinsum.rerun import Verdict, rerun_records

    reruns = []
    for rerun in rerun_records(contents, timeout, sample, seed):
        if rerun.verdict != Verdict.NOT_RUN:
            einsum = rerun.entry.study.expression.summary
            typer.echo(f"record {rerun.entry.id} of {einsum}: {rerun.verdict}", err=True)
        reruns.append(rerun)
    return reruns


def _run_to_json(rerun: "Rerun") -> dict[str, Any]:
    entry = rerun.entry
    return {
        "id": entry.id,
        "key": entry.study.key,
        "verdict": rerun.verdict,
        "detail": rerun.detail,
    }


def _print_runs(reruns: Sequence["Rerun"]) -> None:
    counts = Counter((each.verdict, each.detail) for each in reruns if each.verdict != "failed")
    for (verdict, detail), count in counts.items():
        typer.echo(f"{verdict.replace('_', ' ')}: {format_counts({'records': count})} ({detail})")
