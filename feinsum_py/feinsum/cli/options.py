"""The arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

SpecPaths = Annotated[
    list[Path], typer.Argument(metavar="SPEC...", help="YAML files that describe einsums.")
]
DeviceOption = Annotated[
    str | None,
    typer.Option(
        "--device",
        metavar="DEVICE",
        help="cpu, cuda:0, opencl:0 or a device's name. By default, the best one present.",
    ),
]
DatabaseOption = Annotated[
    Path | None,
    typer.Option(
        "--database",
        metavar="FILE",
        help="By default $FEINSUM_DB, else a file in your data folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
LibraryOption = Annotated[
    bool, typer.Option("--library/--no-library", help="Whether the vendor's GEMM may be called.")
]
Tf32Option = Annotated[bool, typer.Option("--tf32", help="Let float32 operands be cut to TF32.")]
ScratchOption = Annotated[
    int | None,
    typer.Option("--scratch-bytes", metavar="N", help="The most scratch memory for one call."),
]
