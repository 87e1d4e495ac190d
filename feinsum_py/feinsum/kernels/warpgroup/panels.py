"""A tile lies in shared memory as panels, which both the copy engine and the tensor cores know."""

import math
from collections.abc import Mapping
from typing import NamedTuple, Self

from pymbolic.primitives import BitwiseXor

from feinsum.codegen.indexing import Expression, offset
from feinsum.errors import IllegalScheduleError
from feinsum.expr import Extent, Indices

ITEMSIZE = 2
RUN = 8
"""So many entries make 16 bytes, which stay together."""
ALIGNMENT = 1024
"""The swizzle goes by address, and repeats after so many bytes."""


class Panels(NamedTuple):
    """The tile is a matrix, with a line for each value of `across`, and `along` in each line.

    It is cut into panels `width` entries wide, which follow each other. Within one, the runs of
    each line are swizzled: permuted so that those of eight lines meet no bank twice.
    """

    tile: Mapping[str, int]
    along: Indices
    across: Indices
    width: int
    lines: int
    entries: int

    @classmethod
    def of(cls, tile: Mapping[str, int], along: Indices, across: Indices) -> Self:
        along, across = (tuple(i for i in group if tile[i] > 1) for group in (along, across))
        length, lines = (math.prod(tile[index] for index in group) for group in (along, across))
        if length % RUN or lines % RUN:
            raise IllegalScheduleError(f"both sides of a tile must be multiples of {RUN}")
        return cls(tile, along, across, widest_panel(length), lines, length * lines)

    @property
    def nbytes(self) -> int:
        """Count the bytes from one copy of the tile to the next."""
        return -(-self.entries * ITEMSIZE // ALIGNMENT) * ALIGNMENT

    def place(self, point: Mapping[str, Expression]) -> Expression:
        along, line = (flat(group, point, self.tile) for group in (self.along, self.across))
        runs = self.width // RUN
        run = BitwiseXor((along // RUN % runs, line // (RUN // runs) % runs)) if runs > 1 else 0
        return (along // self.width * self.lines + line) * self.width + RUN * run + along % RUN

    def as_matrix(self, is_turned: bool, line: Expression, step: Expression) -> list[Expression]:
        """Describe the tile to the tensor cores, from a row or column and a step of the sum on.

        If it `is_turned`, its lines run across the sum.
        """
        along, across = (line, step) if is_turned else (step, line)
        width, panel = self.width, self.lines * self.width
        offsets = [RUN * width, panel] if is_turned and width == RUN else [panel, RUN * width]
        place = along // width * panel + across * width + along % width
        return [place, *offsets, width, int(is_turned)]


def widest_panel(length: int) -> int:
    return math.gcd(length, 64)


def flat(
    indices: Indices, at: Mapping[str, Expression], lengths: Mapping[str, Extent]
) -> Expression:
    """Number a point of a box. Only the first of its lengths may be a size parameter."""
    strides = (math.prod(int(lengths[i]) for i in indices[n + 1 :]) for n in range(len(indices)))
    return offset((at.get(index, 0) for index in indices), strides)
