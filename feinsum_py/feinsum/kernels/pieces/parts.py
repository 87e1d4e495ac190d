"""Tensor cores multiply real numbers, so a complex product is made of several real ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from pymbolic.primitives import Sum

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import cast
from feinsum.codegen.functions import call
from feinsum.codegen.indexing import Expression
from feinsum.expr import Dtype

_Signs: TypeAlias = tuple[int, ...]
"""Signs stand for a sum, in which each of some values is added, subtracted or left out."""


@dataclass(frozen=True)
class Parts:
    """Each side's entries are split into real parts, and a result is joined from real sums."""

    operands: tuple[tuple[_Signs, ...], tuple[_Signs, ...]]
    """Each part of A, and of B, is a sum of an entry's real and imaginary components."""
    products: tuple[tuple[int, int, int], ...]
    """Each product is of a part of A and a part of B, and is added to a sum."""
    result: tuple[_Signs, ...]
    """Each component of a result is made of the sums."""

    @property
    def sums(self) -> int:
        return len(self.result[0])

    @property
    def components(self) -> int:
        return len(self.result)

    def axis(self, coordinate: int) -> list[int]:
        """Give a length of the parts' axis, or a place on it. Real arrays have no such axis."""
        return [coordinate] if self.components > 1 else []

    def split(
        self, builder: KernelBuilder, side: int, entry: Expression, dtype: Dtype, into: Dtype
    ) -> list[Expression]:
        """Give the parts of an entry of `dtype`. A real one must have the dtype `into` already."""
        if self.components == 1:
            return [entry]
        whole = builder.private_array("entry", (), dtype)[()]
        builder.assign(whole, entry)
        components = [cast(call(name, dtype, whole), into) for name in ("real", "imag")]
        return [_signed_sum(signs, components, into) for signs in self.operands[side]]

    def join(self, sums: Sequence[Expression], of: Dtype, dtype: Dtype) -> Expression:
        """Give the result whose sums these are. A complex one is rounded to `dtype`."""
        if self.components == 1:
            return sums[0]
        real = np.finfo(dtype).dtype
        components = (cast(_signed_sum(signs, sums, of), real) for signs in self.result)
        return call("complex", dtype, *components)


def _signed_sum(signs: _Signs, values: Sequence[Expression], dtype: Dtype) -> Expression:
    terms = tuple(
        value if sign > 0 else call("negative", dtype, value)
        for sign, value in zip(signs, values, strict=True)
        if sign
    )
    return Sum(terms) if len(terms) > 1 else terms[0]


REAL = Parts((((1,),), ((1,),)), ((0, 0, 0),), ((1,),))
FOUR_PRODUCTS = Parts(
    (((1, 0), (0, 1)), ((1, 0), (0, 1), (0, -1))),
    ((0, 0, 0), (0, 1, 1), (1, 2, 0), (1, 0, 1)),
    ((1, 0), (0, 1)),
)
THREE_PRODUCTS = Parts(
    (((1, 0), (0, 1), (1, 1)),) * 2,
    ((0, 0, 0), (1, 1, 1), (2, 2, 2)),
    ((1, -1, 0), (-1, -1, 1)),
)
"""Gauss's method finds the imaginary part by cancellation, so it needs wider sums than results."""
