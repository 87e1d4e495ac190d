"""Views move registers to and from the place where a term lives.

A point gives each index's position in the box, counted in vectors along the lane index.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from pymbolic.primitives import LogicalAnd, LogicalNot, LogicalOr

from feinsum.codegen.builder import KernelBuilder, Variable
from feinsum.codegen.dtypes import cast
from feinsum.codegen.indexing import Expression, less, minimum
from feinsum.codegen.ports import Port
from feinsum.codegen.vectors import Memory, Vector
from feinsum.kernels.cpu.schedule import Box, BoxTerm

Point: TypeAlias = Mapping[str, Expression]
Register: TypeAlias = Callable[[Expression], Expression]
"""A register maps a lane to its entry."""


def piece_start(number: Expression, piece: int, length: int) -> Expression:
    """Find the start of an axis's piece `number`. The last is moved back, so as not to overhang."""
    return minimum(number * piece, length - piece) if length % piece else number * piece


def is_new(number: Expression, within: Expression, piece: int, length: int) -> list[Expression]:
    """Give the conditions under which no earlier piece has this entry of piece `number`."""
    if not (rest := length % piece):
        return []
    is_whole, repeated = less(number, length // piece), piece - rest
    if isinstance(within, int):  # compilers warn of a constant in a disjunction
        return [is_whole] if within < repeated else []
    return [LogicalOr((is_whole, less(repeated - 1, within)))]


def local_strides(box: Box, term: BoxTerm) -> list[int]:
    """Count the entries of a step along each index of a packed term."""
    return [nbytes // term.dtype.itemsize for nbytes in box.local_strides(term)[1:]]


@dataclass(frozen=True)
class PackedView:
    """This view holds whole vectors in local memory."""

    builder: KernelBuilder
    box: Box
    term: BoxTerm
    array: Variable

    @classmethod
    def declare(cls, builder: KernelBuilder, box: Box, term: BoxTerm, start: int) -> Self:
        shape = [*(box.lengths[index] for index in term.indices), box.vector_of(term).width]
        array = builder.shared_array(
            "term", shape, [*local_strides(box, term), 1], term.dtype, start
        )
        return cls(builder, box, term, array)

    def entry(self, point: Point) -> Expression:
        return self.array[[*(point[index] for index in self.term.indices), 0]]

    def load(self, point: Point, register: Register) -> None:
        intrinsic = self.box.vector.intrinsic("load_local")
        self.builder.call(intrinsic, [register(0)], self.entry(point))

    def store(self, point: Point, register: Register) -> None:
        intrinsic = self.box.vector_of(self.term).intrinsic("store_local")
        self.builder.call(intrinsic, [self.entry(point)], register(0))


@dataclass(frozen=True)
class ArrayView:
    """This view holds entries in C order, in global or local memory."""

    builder: KernelBuilder
    box: Box
    term: BoxTerm
    port: Port
    corner: Point
    """The box starts at this entry."""
    overhangs: bool = False
    """If set, an axis may be shorter than the box, and its last entry stands for those beyond."""
    memory: Memory = "global"
    owned: Point | None = None
    """If given, each entry is stored only once, and none before these coordinates."""

    @classmethod
    def in_local_memory(
        cls,
        builder: KernelBuilder,
        box: Box,
        term: BoxTerm,
        start: int,
        strides: Sequence[int] = (),
    ) -> Self:
        """Without `strides`, the entries lie side by side."""
        shape = [box.tile[index] for index in term.indices]
        strides = strides or [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        array = builder.shared_array("term", shape, strides, term.dtype, start)
        port = Port(builder, [array], len(term.indices), term.dtype)
        return cls(builder, box, term, port, corner={}, memory="local")

    def entry(self, point: Point, lane: Expression = 0) -> Expression:
        return cast(self.port.read(self._locate(point, lane)), self.box.vector.dtype)

    def load(self, point: Point, register: Register) -> None:
        if self._moves_whole_vectors:
            self.load_run(point, 0, register(0), self.box.vector)
            return
        with self.builder.loop("lane", self.box.vector.width) as lane:
            self.builder.assign(register(lane), self.entry(point, lane))

    def store(self, point: Point, register: Register) -> None:
        if not self._moves_whole_vectors:
            self._store_lanes(point, register)
            return
        with self.builder.when(*self._owns(point, 0)):  # and so it owns the later lanes
            self.store_run(point, 0, register(0), self.box.vector)
        if is_whole := self._owns_along(self.box.lane_index, point, 0):
            with self.builder.when(LogicalNot(LogicalAnd(tuple(is_whole)))):
                self._store_lanes(point, register)

    def load_run(self, point: Point, lane: Expression, first: Expression, run: Vector) -> None:
        """Load a lane's entry and those that follow it in memory."""
        entry = self.port.read(self._locate(point, lane))
        self.builder.call(run.move("load", self.memory, self.term.dtype), [first], entry)

    def store_run(self, point: Point, lane: Expression, first: Expression, run: Vector) -> None:
        self.port.write_vector(self._locate(point, lane), first, run, self.memory)

    @property
    def crossing(self) -> str | None:
        """Give the box's crossing index, unless entries along it need a guard or a formula."""
        index = self.box.crossing(self.term)
        if index is None or self.owned is not None or not self.port.is_dense:
            return None
        return None if self.overhangs and self.box.may_overhang(index) else index

    def _store_lanes(self, point: Point, register: Register) -> None:
        with (
            self.builder.loop("lane", self.box.vector.width) as lane,
            self.builder.when(*self._owns(point, lane)),
        ):
            self.port.write(self._locate(point, lane), register(lane))

    def _owns(self, point: Point, lane: Expression) -> list[Expression]:
        """Give the conditions under which a lane is stored."""
        return [one for i in self.term.indices for one in self._owns_along(i, point, lane)]

    def _owns_along(self, index: str, point: Point, lane: Expression) -> list[Expression]:
        if self.owned is None:
            return []
        box, place, conditions = self.box, point.get(index, 0), []
        if index == box.lane_index and box.tile[index] < box.vector.width:
            conditions.append(less(lane, box.tile[index]))
        elif index == box.lane_index:
            conditions += is_new(place, lane, box.vector.width, box.tile[index])
        coordinate = self._unclipped(index, place, lane)
        if index in self.owned:
            conditions.append(LogicalNot(less(coordinate, self.owned[index])))
        if self.overhangs and box.may_overhang(index):
            conditions.append(less(coordinate, self.builder.extent(box.extents[index])))
        return conditions

    @property
    def _moves_whole_vectors(self) -> bool:
        is_clipped = self.overhangs and self.box.may_overhang(self.box.lane_index)
        return self.box.has_whole_vectors(self.term) and self.port.is_dense and not is_clipped

    def _locate(self, point: Point, lane: Expression) -> list[Expression]:
        return [self._coordinate(index, point.get(index, 0), lane) for index in self.term.indices]

    def _coordinate(self, index: str, place: Expression, lane: Expression) -> Expression:
        coordinate = self._unclipped(index, place, lane)
        if self.overhangs and self.box.may_overhang(index):
            return minimum(coordinate, self.builder.extent(self.box.extents[index]) - 1)
        return coordinate

    def _unclipped(self, index: str, place: Expression, lane: Expression) -> Expression:
        tile, width = self.box.tile[index], self.box.vector.width
        if index == self.box.lane_index and tile < width:
            place = minimum(lane, tile - 1)
        elif index == self.box.lane_index:
            place = piece_start(place, width, tile) + lane
        return self.corner.get(index, 0) + place


RegisterView: TypeAlias = PackedView | ArrayView
