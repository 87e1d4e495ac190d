"""Registers whose lanes lie across an array's last axis are moved several at a time.

Each lane moves a run of neighbouring entries, and shuffles turn those runs into registers, or back.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from feinsum.codegen.builder import PrivateArray
from feinsum.codegen.indexing import Expression
from feinsum.codegen.vectors import Vector
from feinsum.kernels.cpu.views import ArrayView, Point, Register

Registers: TypeAlias = Callable[[Expression], Register]
"""These are numbered along the array's last axis."""


def run_length(registers: int, width: int) -> int:
    """Count how many of so many neighbouring registers move together. It is a power of two."""
    return 1 << min(registers, width).bit_length() - 1


def load_transposed(view: ArrayView, point: Point, registers: Registers, run: int) -> None:
    builder, vector = view.builder, view.box.vector
    entries = _entries(view, run)
    with builder.loop("lane", vector.width) as lane:
        view.load_run(point, lane, entries[[lane * run]], Vector(vector.dtype, run))
    for _ in range(run.bit_length() - 1):
        entries, before = _entries(view, run), entries
        with builder.loop("pair", run // 2) as pair:
            apart, together = (pair, pair + run // 2), (2 * pair, 2 * pair + 1)
            _shuffle(view, ("evens", "odds"), entries, apart, before, together)
    with builder.loop("i", run) as number:
        first = entries[[number * vector.width]]
        builder.call(vector.intrinsic("copy"), [registers(number)(0)], first)


def store_transposed(view: ArrayView, point: Point, registers: Registers, run: int) -> None:
    builder, vector = view.builder, view.box.vector
    entries = _entries(view, run)
    with builder.loop("i", run) as number:
        first = entries[[number * vector.width]]
        builder.call(vector.intrinsic("copy"), [first], registers(number)(0))
    for _ in range(run.bit_length() - 1):
        entries, before = _entries(view, run), entries
        with builder.loop("pair", run // 2) as pair:
            apart, together = (pair, pair + run // 2), (2 * pair, 2 * pair + 1)
            _shuffle(view, ("zip_low", "zip_high"), entries, together, before, apart)
    with builder.loop("lane", vector.width) as lane:
        view.store_run(point, lane, entries[[lane * run]], Vector(vector.dtype, run))


def _entries(view: ArrayView, run: int) -> PrivateArray:
    vector = view.box.vector
    return view.builder.private_array("runs", [run * vector.width], vector.dtype)


def _shuffle(
    view: ArrayView,
    operations: Sequence[str],
    target: PrivateArray,
    written: Sequence[Expression],
    source: PrivateArray,
    read: Sequence[Expression],
) -> None:
    """Make two registers of `target` from two of `source`."""
    vector = view.box.vector
    operands = [source[[number * vector.width]] for number in read]
    for operation, number in zip(operations, written, strict=True):
        view.builder.call(vector.intrinsic(operation), [target[[number * vector.width]]], *operands)
