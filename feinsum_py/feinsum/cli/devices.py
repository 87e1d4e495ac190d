"""`feinsum devices`: the devices present, and what they can do at best."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from feinsum.cli.options import DatabaseOption, JsonOption

if TYPE_CHECKING:
    from feinsum.device import Ceilings, Device

_SUSPICIOUS_DROP = 0.75


def devices(
    measure: Annotated[
        bool, typer.Option("--measure", help="Measure the ceilings, and store them.")
    ] = False,
    device: Annotated[
        str | None, typer.Option("--device", metavar="DEVICE", help="Only this device.")
    ] = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the usable devices, best first, with their stored ceilings."""
    from feinsum import backends
    from feinsum.store import Layers

    first = backends.find_device(device)  # says what to install if there is none
    listed = backends.devices() if device is None else (first,)
    if measure:
        _measure(listed, database)
    with Layers.open(database) as layers:
        ceilings = {found: layers.ceilings(found) for found in listed}
    if as_json:
        typer.echo(json.dumps([_to_json(*entry) for entry in ceilings.items()], indent=2))
    else:
        _print_tables(ceilings)


def _measure(listed: Sequence["Device"], database: Path | None) -> None:
    from feinsum.store import Database
    from feinsum.tuning.workers.ceilings import measure_ceilings

    with Database.open_for_writing(database) as store:
        for device in listed:
            typer.echo(f"measuring {device} ({device.name})", err=True)
            before, now = store.ceilings(device), measure_ceilings(device)
            store.add_ceilings(device, now)
            if before and _has_dropped(before, now):
                typer.echo(
                    f"warning: {device} is much slower than last time: is it busy?", err=True
                )


def _has_dropped(before: "Ceilings", now: "Ceilings") -> bool:
    ratios = [now.bytes_per_second / before.bytes_per_second]
    ratios += [
        now.flops_per_second.get(name, rate) / rate
        for name, rate in before.flops_per_second.items()
    ]
    return min(ratios) < _SUSPICIOUS_DROP


def _to_json(device: "Device", ceilings: "Ceilings | None") -> dict[str, Any]:
    return {
        "device": str(device),
        **asdict(device),
        "features": sorted(device.features),
        "ceilings": asdict(ceilings) if ceilings else None,
    }


def _print_tables(ceilings: Mapping["Device", "Ceilings | None"]) -> None:
    from feinsum.cli.tables import print_table

    print_table(("device", "name", "kind", "units", "memory", "driver"), map(_describe, ceilings))
    measured = [_describe_ceilings(device, found) for device, found in ceilings.items() if found]
    if measured:
        typer.echo()
        print_table(("device", "copy", "memory latency", "launch latency", "GFLOP/s"), measured)
    if len(measured) < len(ceilings):
        typer.echo("\n`feinsum devices --measure` finds the ceilings that are not stored yet.")


def _describe(device: "Device") -> tuple[str, ...]:
    memory = f"{device.limits.memory_bytes / 2**30:.1f} GiB"
    return str(device), device.name, device.kind, str(device.limits.units), memory, device.driver


def _describe_ceilings(device: "Device", ceilings: "Ceilings") -> tuple[str, ...]:
    from feinsum.store import format_seconds

    return (
        str(device),
        f"{ceilings.bytes_per_second / 1e9:,.1f} GB/s",
        format_seconds(ceilings.memory_latency),
        format_seconds(ceilings.launch_latency),
        "\n".join(f"{name} {rate / 1e9:,.1f}" for name, rate in ceilings.flops_per_second.items()),
    )
