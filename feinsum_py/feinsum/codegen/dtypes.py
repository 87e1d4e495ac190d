"""This spells our dtypes in C, with the 16-bit float and complex types that loopy's lack."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from pymbolic import primitives as p

from feinsum.codegen import bfloat16
from feinsum.codegen.indexing import Expression
from feinsum.expr import Dtype
from feinsum.expr.dtypes import is_bfloat16
from feinsum.expr.dtypes import working_dtype as working_dtype

C_NAMES = {
    "bool": "unsigned char",
    "int8": "signed char",
    "uint8": "unsigned char",
    "int16": "short",
    "uint16": "unsigned short",
    "int32": "int",
    "uint32": "unsigned",
    "float16": "unsigned short",  # stored only: arithmetic is in float32
    "bfloat16": "unsigned short",  # likewise
    "float32": "float",
    "float64": "double",
    "complex64": "complex64",
    "complex128": "complex128",
}

_COMPLEX = """
typedef struct {alignment}{{ {real} re, im; }} {name};
{inline} {name} {name}_of({real} re, {real} im) {{ {name} z = {{re, im}}; return z; }}
{inline} {name} {name}_add({name} a, {name} b) {{ return {name}_of(a.re + b.re, a.im + b.im); }}
{inline} {name} {name}_multiply({name} a, {name} b)
{{ return {name}_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); }}
"""

_STORED_ONLY = {"float16": "half", "bfloat16": "bfloat16"}
"""These dtypes are converted by way of float32, by functions with these names."""


@dataclass(frozen=True)
class CTypes:
    """This is the dtype registry of a target."""

    long: str
    inline: str
    half_conversions: str
    align_complex: bool
    """One load moves an aligned complex number, but NumPy aligns only its parts."""

    def dtype_to_ctype(self, dtype: Any) -> str:
        name = getattr(dtype, "numpy_dtype", dtype).name
        return {**C_NAMES, "int64": self.long, "uint64": f"unsigned {self.long}"}[name]

    def definitions(self, dtypes: Iterable[Dtype]) -> Iterator[tuple[str, str]]:
        """Give the preambles that `dtypes` need."""
        for dtype in dtypes:
            if dtype == np.float16:
                yield "10_float16", self.half_conversions
            elif is_bfloat16(dtype):
                yield "10_bfloat16", bfloat16.CONVERSIONS.format(inline=self.inline)
            elif dtype.kind == "c":
                aligned = (
                    f"__attribute__((aligned({dtype.itemsize}))) " if self.align_complex else ""
                )
                real = self.dtype_to_ctype(np.finfo(dtype).dtype)
                text = _COMPLEX.format(name=dtype, real=real, inline=self.inline, alignment=aligned)
                yield f"10_{dtype}", text

    def convert(self, value: Expression, source: Dtype, target: Dtype) -> Expression:
        """Convert the C expression `value` to another dtype."""
        if source == target:
            return value
        if name := _STORED_ONLY.get(source.name):
            return self.convert(p.Variable(f"{name}_to_float")(value), np.dtype(np.float32), target)
        if name := _STORED_ONLY.get(target.name):
            return p.Variable(f"float_to_{name}")(self.convert(value, source, np.dtype(np.float32)))
        if target.kind == "c":
            parts = (value.attr("re"), value.attr("im")) if source.kind == "c" else (value, 0)
            return p.Variable(f"{target}_of")(*parts)
        if target.kind == "b":
            return p.Comparison(value, "!=", 0)
        return p.Variable(f"({self.dtype_to_ctype(target)}) ")(value)


def cast(value: Expression, dtype: Dtype) -> Expression:
    # Only bools make a bool result, and loopy casts to numbers alone.
    return value if dtype.kind == "b" else bfloat16.Cast(dtype, value)


def widened(index: Expression) -> Expression:
    """Widen `index` to 64 bits, so that its multiples cannot overflow."""
    return index if isinstance(index, int) else cast(index, np.dtype(np.int64))


def multiply(factors: Iterable[Expression], dtype: Dtype) -> Expression:
    converted = tuple(cast(factor, dtype) for factor in factors)
    if len(converted) == 1:
        return converted[0]
    return p.LogicalAnd(converted) if dtype.kind == "b" else p.Product(converted)


def add(a: Expression, b: Expression, dtype: Dtype) -> Expression:
    return p.LogicalOr((a, b)) if dtype.kind == "b" else p.Sum((a, b))
