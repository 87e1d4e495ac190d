"""A fold writes the steps of a reduction, in any semiring."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from feinsum.codegen.dtypes import add, cast, multiply, working_dtype
from feinsum.codegen.functions import call, constant
from feinsum.codegen.indexing import Expression
from feinsum.expr import Dtype, Semiring
from feinsum.plan import arithmetic_dtype, longest_run


@dataclass(frozen=True)
class Fold:
    """Totals are kept in the arithmetic dtype of `result`, but ordered as `result` is."""

    semiring: Semiring
    result: Dtype

    @property
    def dtype(self) -> Dtype:
        return arithmetic_dtype(self.result)

    @property
    def run(self) -> int | None:
        """Give the most steps between two carries, or None if steps do not round."""
        return longest_run(self.result) if self.semiring.reduction == "sum" else None

    @property
    def identity(self) -> Expression:
        if self.semiring.reduction == "sum":
            return cast(0, self.dtype)
        ordered = working_dtype(self.result)
        lowest, highest = _bounds(ordered)
        extreme = lowest if self.semiring.reduction == "max" else highest
        return cast(constant(extreme, ordered), self.dtype)

    def combine(self, entries: Iterable[Expression]) -> Expression:
        dtype = self.dtype
        if self.semiring.combination == "multiply":
            return multiply(entries, dtype)
        return reduce(lambda a, b: add(a, b, dtype), (cast(entry, dtype) for entry in entries))

    def step(self, total: Expression, term: Expression) -> Expression:
        if self.semiring.reduction == "sum":
            return add(total, term, self.dtype)
        ordered = working_dtype(self.result)
        function = "maximum" if self.semiring.reduction == "max" else "minimum"
        return cast(call(function, ordered, cast(total, ordered), cast(term, ordered)), self.dtype)


def _bounds(dtype: Dtype) -> tuple[float, float]:
    if dtype.kind == "f":
        return -math.inf, math.inf
    return (False, True) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
