"""A CPU's vector registers are reached through OpenCL intrinsics.

A register is a private array of `width` entries, which the compiler keeps in one real register.
Like all intrinsics these take addresses: an entry stands for the `width` entries that start there.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias, get_args

import numpy as np

from feinsum.expr import Dtype
from feinsum.expr.program.functions import TRANSCENDENTAL

Memory: TypeAlias = Literal["global", "local"]

_PARTS = {
    "bool": "uchar",
    "uint32": "uint",
    "uint64": "ulong",
    "float32": "float",
    "float64": "double",
    "complex64": "float",
    "complex128": "double",
}
"""Each dtype of arithmetic has real numbers of this OpenCL type."""
_PART_COUNTS = (1, 2, 4, 8, 16)
_OPERATIONS = (
    *("load_global", "load_local", "store_global", "store_local"),
    *("clear", "copy", "broadcast", "add", "multiply_add"),
)
_SHUFFLES = {
    "evens": lambda lane, width: 2 * lane,
    "odds": lambda lane, width: 2 * lane + 1,
    "zip_low": lambda lane, width: lane // 2 + lane % 2 * width,
    "zip_high": lambda lane, width: (lane + width) // 2 + lane % 2 * width,
}
"""A lane of the result comes from this one of two registers, counted through both."""
_SEMIRING_OPERATIONS = ("plus", "times", "max", "min")
_FURTHER_OPERATIONS = {
    "b": _SEMIRING_OPERATIONS,
    "u": (*_SEMIRING_OPERATIONS, "signed_max", "signed_min"),
    "f": (*_SEMIRING_OPERATIONS, *TRANSCENDENTAL),
    "c": (),
}
"""Each kind of dtype has these operations too."""

# NumPy aligns an array to its real numbers only. Passing registers by value also tells LLVM that
# they are wanted whole: it would otherwise split those of 64 bytes in two.
_DEFINITIONS = """
typedef {whole} __attribute__((aligned({alignment}))) {name};
typedef {entry} __attribute__((aligned({alignment}))) {name}_entry;
static inline {whole} {name}_sum({whole} c, {whole} a) {{ return c {plus} a; }}
static inline {whole} {name}_product_sum({whole} c, {whole} a, {whole} b)
{{ return {product_sum}; }}
#define load_global_{name}(to, from) (*({name} *) (to) = *(__global const {name} *) (from))
#define load_local_{name}(to, from) (*({name} *) (to) = *(__local const {name} *) (from))
#define store_global_{name}(to, from) (*(__global {name} *) (to) = *({name} *) (from))
#define store_local_{name}(to, from) (*(__local {name} *) (to) = *({name} *) (from))
#define clear_{name}(to) (*({name} *) (to) = ({whole}) (0))
#define copy_{name}(to, from) (*({name} *) (to) = *({name} *) (from))
#define broadcast_{name}(to, from) (*({name} *) (to) = ({whole}) ({copies}))
#define add_{name}(c, a) (*({name} *) (c) = {name}_sum(*({name} *) (c), *({name} *) (a)))
#define multiply_add_{name}(c, a, b) \\
  (*({name} *) (c) = {name}_product_sum(*({name} *) (c), *({name} *) (a), *({name} *) (b)))
"""

_COMBINATION = """
#define {operation}_{name}(to, a, b) (*({name} *) (to) = *({name} *) (a) {sign} *({name} *) (b))
"""
_EXTREME = """
static inline {whole} {name}_{operation}({whole} c, {whole} a) {{ return {extreme}; }}
#define {operation}_{name}(c, a) \\
  (*({name} *) (c) = {name}_{operation}(*({name} *) (c), *({name} *) (a)))
"""
_SHUFFLE = """
static inline {whole} {name}_{operation}({whole} a, {whole} b) {{ return ({whole}) ({parts}); }}
#define {operation}_{name}(to, a, b) \\
  (*({name} *) (to) = {name}_{operation}(*({name} *) (a), *({name} *) (b)))
"""
# bfloat16 is rounded as in `bfloat16.CONVERSIONS`.
_CONVERSIONS = {
    ("load", "float16"): """
#define {operation}_{name}(to, from) \\
  (*({name} *) (to) = vload_half{n}(0, (__{memory} const half *) (from)))
""",
    ("store", "float16"): """
#define {operation}_{name}(to, from) vstore_half{n}(*({name} *) (from), 0, (__{memory} half *) (to))
""",
    ("load", "bfloat16"): """
#define {operation}_{name}(to, from) (*({name} *) (to) = \\
  as_float{n}(convert_uint{n}(vload{n}(0, (__{memory} const ushort *) (from))) << 16))
""",
    ("store", "bfloat16"): """
static inline ushort{n} {name}_{operation}(float{n} a)
{{
  uint{n} bits = as_uint{n}(a);
  return convert_ushort{n}((a != a ? bits | 0x400000u : bits + 0x7fffu + (bits >> 16 & 1u)) >> 16);
}}
#define {operation}_{name}(to, from) \\
  vstore{n}({name}_{operation}(*({name} *) (from)), 0, (__{memory} ushort *) (to))
""",
}
_CONVERTING_MOVES = {
    f"{move}_{memory}_{stored}": (memory, text)
    for (move, stored), text in _CONVERSIONS.items()
    for memory in get_args(Memory)
}
_FUNCTION = """
#define {operation}_{name}(to, a) (*({name} *) (to) = {operation}(*({name} *) (a)))
"""
# In PoCL's sin and cos of floats, one lane of 2**23 or more spoils the others. They are taken
# apart from such lanes, which are right among themselves.
_PERIODIC_FUNCTION = """
static inline {whole} {name}_{operation}({whole} a)
{{
  int{width} is_large = !(fabs(a) < 0x1p22f);
  {whole} small = {operation}(is_large ? ({whole}) (0) : a);
  return any(is_large) ? (is_large ? {operation}(a) : small) : small;
}}
#define {operation}_{name}(to, a) (*({name} *) (to) = {name}_{operation}(*({name} *) (a)))
"""


@dataclass(frozen=True)
class Vector:
    """A vector has `width` entries of `dtype`. Complex ones stay interleaved, as in memory."""

    dtype: Dtype
    width: int
    skips_nan: bool = False
    """If set, its max and min pass over NaN, as loopy's do and NumPy's do not."""

    def __str__(self) -> str:
        return f"{self.dtype}x{self.width}"

    def intrinsic(self, operation: str) -> str:
        return f"{operation}_{self}"

    def moves(self, stored: Dtype) -> bool:
        """Tell whether it is loaded from and stored to an array of this dtype all at once."""
        return _moves(self, stored)

    def move(self, direction: Literal["load", "store"], memory: Memory, stored: Dtype) -> str:
        """Name the intrinsic for an array of `stored`."""
        conversion = "" if stored == self.dtype else f"_{stored}"
        return self.intrinsic(f"{direction}_{memory}{conversion}")

    def preambles(self, intrinsic: str) -> Iterator[tuple[str, str]]:
        yield f"20_{self}", self._common_definitions()
        if (operation := intrinsic.removesuffix(f"_{self}")) not in _OPERATIONS:
            yield f"21_{intrinsic}", self._further_definition(operation)

    def _further_definition(self, operation: str) -> str:
        whole, names = self._c_type(self.width), {"name": self, "operation": operation}
        if operation in _CONVERTING_MOVES:
            memory, text = _CONVERTING_MOVES[operation]
            return text.format(memory=memory, n=self.width, **names)
        if operation in _SHUFFLES:
            return _SHUFFLE.format(whole=whole, parts=self._shuffled(operation), **names)
        if operation in ("sin", "cos") and self.dtype == np.float32 and self.width > 1:
            return _PERIODIC_FUNCTION.format(whole=whole, width=self.width, **names)
        if operation in TRANSCENDENTAL:
            return _FUNCTION.format(**names)
        if operation in ("plus", "times"):
            return _COMBINATION.format(sign=self._plus if operation == "plus" else "*", **names)
        return _EXTREME.format(whole=whole, extreme=self._extreme(operation, whole), **names)

    def _common_definitions(self) -> str:
        parts, whole = _parts_of_entry(self.dtype), self._c_type(self.width)
        return _DEFINITIONS.format(
            name=self,
            entry=self._c_type(1),
            whole=whole,
            alignment=self.dtype.itemsize // parts,
            plus=self._plus,
            product_sum=self._product_sum(whole),
            copies=", ".join([f"*({self}_entry *) (from)"] * (self.width if parts > 1 else 1)),
        )

    def _c_type(self, entries: int) -> str:
        count = entries * _parts_of_entry(self.dtype)
        return f"{_PARTS[self.dtype.name]}{count if count > 1 else ''}"

    @property
    def _plus(self) -> str:
        return "|" if self.dtype.kind == "b" else "+"

    def _shuffled(self, operation: str) -> str:
        parts, width = _parts_of_entry(self.dtype), self.width
        sources = (divmod(_SHUFFLES[operation](lane, width), width) for lane in range(width))
        return ", ".join(
            f"{'ab'[register]}.s{lane * parts + part:x}"
            for register, lane in sources
            for part in range(parts)
        )

    def _extreme(self, operation: str, whole: str) -> str:
        sign = ">" if operation.endswith("max") else "<"
        signed = whole.replace("float", "int").replace("double", "long").removeprefix("u")
        if operation.startswith("signed"):
            return f"as_{signed}(a) {sign} as_{signed}(c) ? a : c"
        if self.dtype.kind != "f" or self.skips_nan:
            return f"a {sign} c ? a : c"
        # This choice is one instruction, and keeps a NaN in `c`. All bits set make one for `a`.
        is_nan = "(a != a)" if self.width > 1 else f"-({signed}) (a != a)"
        return f"as_{whole}(as_{signed}(a {sign} c ? a : c) | {is_nan})"

    def _product_sum(self, whole: str) -> str:
        if self.dtype.kind != "c":
            return "c | (a & b)" if self.dtype.kind == "b" else "c + a * b"
        real, imaginary, swapped = (
            "".join(f"{2 * lane + part:x}" for lane in range(self.width) for part in pair)
            for pair in ((0, 0), (1, 1), (1, 0))
        )
        signs = ", ".join(["-1, 1"] * self.width)
        return f"c + a.s{real} * b + a.s{imaginary} * (b.s{swapped} * ({whole}) ({signs}))"


@cache
def _moves(vector: Vector, stored: Dtype) -> bool:
    return vector.move("load", "global", stored) in VECTOR_OF_INTRINSIC


def _parts_of_entry(dtype: Dtype) -> int:
    return 2 if dtype.kind == "c" else 1


def vector_widths(dtype: Dtype) -> Iterator[int]:
    """List the widths that OpenCL has a type for."""
    parts = _parts_of_entry(dtype)
    return (count // parts for count in _PART_COUNTS if count >= parts)


def widest_vector(dtype: Dtype, nbytes: int) -> Vector:
    """Give the widest vector of at most so many bytes, if one entry has no more."""
    return Vector(
        dtype, max(n for n in vector_widths(dtype) if n == 1 or n * dtype.itemsize <= nbytes)
    )


def _operations(vector: Vector) -> Iterator[str]:
    yield from _OPERATIONS + _FURTHER_OPERATIONS[vector.dtype.kind]
    if vector.width > 1:
        yield from _SHUFFLES
        yield from _CONVERTING_MOVES if vector.dtype == np.float32 else ()


VECTOR_OF_INTRINSIC: Mapping[str, Vector] = {
    vector.intrinsic(operation): vector
    for dtype in map(np.dtype, _PARTS)
    for vector in (Vector(dtype, width) for width in vector_widths(dtype))
    for operation in _operations(vector)
}
