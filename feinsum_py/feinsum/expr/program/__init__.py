"""Fused programs: statements in index notation, with pointwise arithmetic and reductions."""

from typing import Any, TypeAlias

from feinsum.expr.program.build import program
from feinsum.expr.program.formulas import (
    Access,
    Apply,
    Constant,
    Formula,
    Gather,
    Index,
    Reduce,
    Scalar,
    Size,
    Statement,
)
from feinsum.expr.program.values import Program, as_program
from feinsum.expr.values import BatchedEinsum

__all__ = [
    "Access",
    "Apply",
    "Computation",
    "Constant",
    "Formula",
    "Gather",
    "Index",
    "Program",
    "Reduce",
    "Scalar",
    "Size",
    "Statement",
    "as_program",
    "computation_from_json",
    "program",
]

Computation: TypeAlias = BatchedEinsum | Program
"""A computation is what can be tuned, stored and compiled."""


def computation_from_json(data: dict[str, Any]) -> Computation:
    return Program.from_json(data) if "statements" in data else BatchedEinsum.from_json(data)
