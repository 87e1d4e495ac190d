"""A CPU's vector registers, as OpenCL intrinsics.

A register is a private array of `width` entries, which the compiler keeps in one real register.
Like all intrinsics these take addresses: an entry stands for the `width` entries that start there.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from feinsum.expr import Dtype

_PARTS = {
    "bool": "uchar",
    "uint32": "uint",
    "uint64": "ulong",
    "float32": "float",
    "float64": "double",
    "complex64": "float",
    "complex128": "double",
}
"""For each dtype of arithmetic, the OpenCL type of its real numbers."""
_PART_COUNTS = (1, 2, 4, 8, 16)
_OPERATIONS = (
    *("load_global", "load_local", "store_global", "store_local"),
    *("clear", "broadcast", "add", "multiply_add"),
)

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
#define broadcast_{name}(to, from) (*({name} *) (to) = ({whole}) ({copies}))
#define add_{name}(c, a) (*({name} *) (c) = {name}_sum(*({name} *) (c), *({name} *) (a)))
#define multiply_add_{name}(c, a, b) \\
  (*({name} *) (c) = {name}_product_sum(*({name} *) (c), *({name} *) (a), *({name} *) (b)))
"""


@dataclass(frozen=True)
class Vector:
    """`width` entries of `dtype`. Complex ones stay interleaved, as they are in memory."""

    dtype: Dtype
    width: int

    def __str__(self) -> str:
        return f"{self.dtype}x{self.width}"

    def intrinsic(self, operation: str) -> str:
        return f"{operation}_{self}"

    def definitions(self) -> str:
        parts = _parts_of_entry(self.dtype)
        entry, whole = (
            f"{_PARTS[self.dtype.name]}{count if count > 1 else ''}"
            for count in (parts, parts * self.width)
        )
        return _DEFINITIONS.format(
            name=self,
            entry=entry,
            whole=whole,
            alignment=self.dtype.itemsize // parts,
            plus="|" if self.dtype.kind == "b" else "+",
            product_sum=self._product_sum(whole),
            copies=", ".join([f"*({self}_entry *) (from)"] * (self.width if parts > 1 else 1)),
        )

    def _product_sum(self, whole: str) -> str:
        if self.dtype.kind != "c":
            return "c | (a & b)" if self.dtype.kind == "b" else "c + a * b"
        real, imaginary, swapped = (
            "".join(f"{2 * lane + part:x}" for lane in range(self.width) for part in pair)
            for pair in ((0, 0), (1, 1), (1, 0))
        )
        signs = ", ".join(["-1, 1"] * self.width)
        return f"c + a.s{real} * b + a.s{imaginary} * (b.s{swapped} * ({whole}) ({signs}))"


def _parts_of_entry(dtype: Dtype) -> int:
    return 2 if dtype.kind == "c" else 1


def vector_widths(dtype: Dtype) -> Iterator[int]:
    """Those that OpenCL has a type for."""
    parts = _parts_of_entry(dtype)
    return (count // parts for count in _PART_COUNTS if count >= parts)


VECTOR_OF_INTRINSIC: Mapping[str, Vector] = {
    vector.intrinsic(operation): vector
    for dtype in map(np.dtype, _PARTS)
    for vector in (Vector(dtype, width) for width in vector_widths(dtype))
    for operation in _OPERATIONS
}
