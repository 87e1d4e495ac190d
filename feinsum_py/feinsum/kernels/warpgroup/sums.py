"""A warpgroup's sums lie in its threads' registers, where the tensor cores add products to them."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from feinsum.codegen.builder import KernelBuilder, PrivateArray
from feinsum.codegen.definitions import carry_intrinsic
from feinsum.codegen.dtypes import cast
from feinsum.codegen.fragments import ACCUMULATOR_SLOTS, LANES
from feinsum.codegen.hopper.products import DEPTH, ROWS, WARPGROUP
from feinsum.codegen.indexing import Expression, digits, equal, less, offset
from feinsum.expr import Dtype, Indices
from feinsum.kernels.pieces.access import WIDEST_ACCESS
from feinsum.kernels.warpgroup.panels import RUN

Point: TypeAlias = dict[str, Expression]

SUM = np.dtype(np.float32)
WORD = np.dtype(np.uint32)


class SumLayout(NamedTuple):
    """The rows come in bands of 64. Of each 8 columns of a band, a thread has 2 in each of 2 rows.

    Its slots count through those columns, then those rows, the further columns, and the bands.
    """

    tile: Mapping[str, int]
    """This is one warpgroup's part of the block's tile: they share out the first of `rows`."""
    rows: Indices
    columns: Indices
    bands: int
    width: int

    @classmethod
    def of(cls, tile: Mapping[str, int], rows: Indices, columns: Indices) -> Self:
        height, width = (math.prod(tile[index] for index in group) for group in (rows, columns))
        return cls(tile, rows, columns, height // ROWS, width)

    @property
    def slots_in_band(self) -> int:
        return ROWS * self.width // WARPGROUP

    @property
    def slots(self) -> int:
        return self.bands * self.slots_in_band

    def point(self, thread: Expression, slot: Expression) -> Point:
        band, eighth, half, member = digits(slot, [self.bands, self.width // RUN, 2, 2])
        warp = thread % WARPGROUP // LANES
        row = self._line(self.rows, 8 * band + 2 * warp + half, thread % LANES // 4)
        return row | self._line(self.columns, eighth, thread % 4 * 2 + member)

    def _line(self, indices: Indices, eighth: Expression, within: Expression) -> Point:
        """Keep the lane out of the divisions, so that unrolling turns them into numbers."""
        *outer, inner = (self.tile[index] for index in indices)
        if inner % RUN:
            at = digits(RUN * eighth + within, [*outer, inner])
        else:
            at = digits(eighth, [*outer, inner // RUN])
            at[-1] = RUN * at[-1] + within
        return dict(zip(indices, at, strict=True))

    def fills(self, indices: Indices) -> bool:
        """Tell whether an array has an entry for each of the sums, and some are neighbours."""
        spanned = {*self.rows, *self.columns}
        return spanned <= set(indices) and indices[-1] in spanned

    def entries_of(self, indices: Indices) -> int:
        """Count the entries of an array that one thread reads for its sums."""
        return math.prod(n for n, is_own in self._digits(indices) if is_own)

    def first_alike(self, slot: Expression, indices: Indices) -> Expression:
        """Give the first slot that meets the same entry of an array as this one."""
        counts, are_own = zip(*self._digits(indices), strict=True)
        places = (at if own else 0 for at, own in zip(digits(slot, counts), are_own, strict=True))
        return offset(places, (math.prod(counts[n + 1 :]) for n in range(len(counts))))

    def _digits(self, indices: Indices) -> list[tuple[int, bool]]:
        """List the bases of a slot's digits, and whether an array's entry depends on each."""
        has_rows = any(index in indices for index in self.rows)
        columns = [(self.tile[index], index in indices) for index in self.columns]
        if columns[-1][0] % RUN:
            columns = [(self.width, any(is_own for _, is_own in columns))]
        *outer, (inner, has_inner) = columns
        eighths = [*outer, (inner // RUN, has_inner)]
        return [(self.bands, has_rows), *eighths, (2, has_rows), (2, has_inner)]

    def run_along(self, index: str, dtype: Dtype) -> tuple[int, int]:
        """Count a thread's neighbours along `index`, and the slots from one to the next."""
        if index == self.columns[-1]:
            return 2 - self.tile[index] % 2, 1
        group, unit, slots = self.columns, RUN, ACCUMULATOR_SLOTS
        if index in self.rows:
            group, unit, slots = self.rows, ROWS, self.slots_in_band
        inner = math.prod(self.tile[i] for i in group[group.index(index) + 1 :])
        if inner % unit:
            return 1, 1
        return math.gcd(self.tile[index], WIDEST_ACCESS // dtype.itemsize), inner // unit * slots


class Run(NamedTuple):
    """Some of a thread's sums are neighbours in an array, and move as one through `buffer`."""

    start: Point
    buffer: PrivateArray
    first_slot: Expression
    apart: int
    dtype: Dtype


class Sums:
    """These are the registers of one SumLayout in a kernel."""

    def __init__(self, builder: KernelBuilder, layout: SumLayout) -> None:
        self._builder, self.layout = builder, layout
        self.array = builder.private_array("sums", [layout.slots], SUM)

    def band(self, number: Expression, slot: Expression = 0) -> Expression:
        return self.array[[number * self.layout.slots_in_band + slot]]

    def fill(self, value: int) -> None:
        with self.each() as (_, one):
            self._builder.assign(one, cast(value, SUM))

    @contextmanager
    def each_step(self, steps: Expression, run: int) -> Iterator[Expression]:
        """Loop over steps that add to the sums, and carry them into totals after every `run`.

        The totals lie in slow memory, so a sum that turns out short never touches them.
        """
        builder, slots = self._builder, self.layout.slots
        if isinstance(steps, int) and steps <= run:
            with builder.loop("step", steps, 1) as step:
                yield step
            return
        totals = builder.private_array("carried", [slots], SUM)
        with builder.when(less(run, steps)), builder.loop("slot", slots) as slot:
            builder.assign(totals[[slot]], cast(0, SUM))
        with builder.loop("step", steps, 1) as step:
            yield step
            is_due = equal(step % run, run - 1), less(run, steps)
            with builder.when(*is_due), builder.loop("slot", slots) as slot:
                builder.call(carry_intrinsic(SUM, 1), [totals[[slot]]], self.array[[slot]])
        with builder.when(less(run, steps)), builder.loop("slot", slots) as slot:
            builder.assign(self.array[[slot]], self.array[[slot]] + totals[[slot]])

    @contextmanager
    def on_tensor_cores(self) -> Iterator[None]:
        """Surround products that add to the sums. They have ended afterwards."""
        self._builder.call("begin_products", [self.array[()]], self.layout.slots)
        yield
        self._builder.call("end_products", [self.array[()]], self.layout.slots)

    @contextmanager
    def each(self) -> Iterator[tuple[Point, Expression]]:
        with self._builder.loop("slot", self.layout.slots) as slot:
            yield self.layout.point(self._builder.thread, slot), self.array[[slot]]

    @contextmanager
    def each_run(self, index: str, dtype: Dtype) -> Iterator[Run]:
        builder, (count, apart) = self._builder, self.layout.run_along(index, dtype)
        buffer = builder.private_array("run", [count], SUM)
        with builder.loops("slot", [self.layout.slots // count // apart, apart]) as (outer, inner):
            slot = outer * count * apart + inner
            yield Run(self.layout.point(builder.thread, slot), buffer, slot, apart, dtype)

    @contextmanager
    def _each_member(self, run: Run) -> Iterator[tuple[Expression, Expression]]:
        with self._builder.loop("member", run.buffer.shape[0]) as n:
            yield self.array[[run.first_slot + n * run.apart]], run.buffer[[n]]

    def store_run(self, run: Run, first: Expression) -> None:
        """Round a run into shared memory, from the entry `first` on."""
        with self._each_member(run) as (value, member):
            self._builder.assign(member, value)
        self._builder.call(f"store_run_{run.dtype}", [first], run.buffer[()], *run.buffer.shape)

    def weigh_run(self, run: Run, first: Expression) -> None:
        """Multiply a run by the entries of shared memory from `first` on."""
        self._builder.call(f"load_run_{run.dtype}", [run.buffer[()]], first, *run.buffer.shape)
        with self._each_member(run) as (value, member):
            self._builder.assign(value, value * member)

    def fold(self, values: "Sums") -> None:
        """Add the values, whose columns repeat these sums' own."""
        own, counts = self.layout.slots_in_band, [self.layout.bands, values.layout.slots_in_band]
        with self._builder.loops("slot", counts) as (band, slot):
            total = self.band(band, slot % own)
            self._builder.assign(total, total + values.band(band, slot))

    def add_columns(self, exchange: Expression) -> None:
        """Put the total of each row's 8 columns in the first."""
        with self._builder.loop("band", self.layout.bands) as band:
            self._builder.call("add_columns", [self.band(band)], exchange)

    def fit_float16(self, exchange: Expression) -> PrivateArray:
        """Scale each row into float16's range. Give each band's scales, and then their inverses."""
        builder = self._builder
        peaks = builder.private_array("peaks", [2], SUM)
        scales = builder.private_array("scales", [self.layout.bands, 4], SUM)
        with builder.loop("band", self.layout.bands) as band:
            with builder.loop("row", 2) as row:
                builder.assign(peaks[[row]], cast(0, SUM))
            with builder.loop("slot", self.layout.slots_in_band) as slot:
                builder.call("raise_peak", [peaks[[slot // 2 % 2]]], self.band(band, slot))
            builder.call("row_scales", [scales[band, 0]], peaks[()], exchange)
        self.scale(scales)
        return scales

    def scale(self, scales: PrivateArray, back: bool = False) -> None:
        counts = [self.layout.bands, self.layout.slots_in_band]
        with self._builder.loops("slot", counts) as (band, slot):
            value = self.band(band, slot)
            self._builder.assign(value, value * scales[band, 2 * back + slot // 2 % 2])

    def split(self, dtype: Dtype) -> PrivateArray:
        """Cut each sum into a high and a low part of 16 bits, laid out as the A of a product.

        The result has four words for each band, step of that product, and part.
        """
        counts = [self.layout.bands, self.layout.width // DEPTH]
        parts = self._builder.private_array("parts", [*counts, 2, 4], WORD)
        with self._builder.loops("k", counts) as (band, k):
            self._builder.call(f"split_{dtype}", [parts[band, k, 0, 0]], self.band(band, 8 * k))
        return parts
