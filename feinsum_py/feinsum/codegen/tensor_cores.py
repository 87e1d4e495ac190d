"""Each tensor-core instruction is one record, with its PTX beside its portable meaning."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from string import Template

import numpy as np

from feinsum.codegen.dtypes import C_NAMES
from feinsum.device import Device, Feature

ROWS, COLUMNS = 16, 8

_PORTABLE = Template("""
static inline void $name($sum *c, const $operand *a, const $operand *b)
{
  for (int slot = 0; slot < 4; ++slot)
    for (int k = 0; k < $depth; ++k)
      c[slot] += $product;
}
""")


@dataclass(frozen=True)
class MmaInstruction:
    """A warp computes C[rows, columns] += A[rows, depth] B[depth, columns]."""

    name: str
    """Kernels call the intrinsic of this name."""
    shape: tuple[int, int, int]
    """These are rows, columns and depth. `Fragments` lays out ROWS x COLUMNS, at any depth."""
    operands: str
    sums: str
    needs: Mapping[str, Feature] = field(hash=False)
    """For each dtype of arithmetic that it can serve, the device must have this feature."""
    cost: float
    """The cost model counts this much of the tensor cores' time, where m16n8k4 in float64 is 1."""
    ptx: str
    """This defines `$name(c, a, b)` in CUDA, on a lane's fragments of `$operand`."""
    meaning: str
    """In OpenCL, entries `$a` and `$b` add this term to their sum."""
    is_tf32: bool = False
    """If set, it rounds its operands, which the caller must allow."""

    @property
    def depth(self) -> int:
        return self.shape[2]

    @property
    def cuda(self) -> str:
        return Template(self.ptx).substitute(name=self.name, operand=C_NAMES[self.operands])

    @property
    def opencl(self) -> str:
        a, b = f"a[slot / 2 * {self.depth} + k]", f"b[slot % 2 * {self.depth} + k]"
        return _PORTABLE.substitute(
            name=self.name,
            sum=C_NAMES[self.sums],
            operand=C_NAMES[self.operands],
            depth=self.depth,
            product=Template(self.meaning).substitute(a=a, b=b),
        )

    def serves(self, stored: Set[str], arithmetic: str, device: Device) -> bool:
        """Tell whether it can multiply arrays of the `stored` dtypes without narrowing them."""
        if self.needs.get(arithmetic) not in device.features:
            return False
        bits = int(self.operands[-2:])  # by its name, since bfloat16 takes a second to import
        is_wide = bits >= 8 * np.dtype(arithmetic).itemsize
        return is_wide or stored == {self.operands}


def _on_words(opcode: str, word: str, packing: str) -> str:
    """Spell PTX that takes four words of A, two from each of a lane's rows, and two of B.

    `packing` is the body of the function `word`, which gives word `n` of the fragment `x`.
    """
    return f"""
inline __device__ unsigned {word}(const $operand *x, int n)
{{ {packing} }}
inline __device__ void $name(float *c, const $operand *a, const $operand *b)
{{
  asm volatile("{opcode} "
    "{{%0,%1,%2,%3}}, {{%4,%5,%6,%7}}, {{%8,%9}}, {{%0,%1,%2,%3}};"
    : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
    : "r"({word}(a, 0)), "r"({word}(a, 2)), "r"({word}(a, 1)), "r"({word}(a, 3)),
      "r"({word}(b, 0)), "r"({word}(b, 1)));
}}
"""


_PAIR = """unsigned w;
  asm("mov.b32 %0, {%1,%2};" : "=r"(w) : "h"(x[2 * n]), "h"(x[2 * n + 1])); return w;"""

_INSTRUCTIONS = (
    MmaInstruction(
        name="mma_float16",
        shape=(16, 8, 16),
        operands="float16",
        sums="float32",
        needs={"float32": Feature.TENSOR_CORES},
        cost=0.25,
        ptx=_on_words("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", "f16_word", _PAIR),
        meaning="half_to_float($a) * half_to_float($b)",
    ),
    MmaInstruction(
        name="mma_bfloat16",
        shape=(16, 8, 16),
        operands="bfloat16",
        sums="float32",
        needs={"float32": Feature.TENSOR_CORES},
        cost=0.25,
        ptx=_on_words("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32", "bf16_word", _PAIR),
        meaning="bfloat16_to_float($a) * bfloat16_to_float($b)",
    ),
    MmaInstruction(
        name="mma_tf32",
        shape=(16, 8, 8),
        operands="float32",
        sums="float32",
        needs={"float32": Feature.TENSOR_CORES},
        cost=0.25,
        ptx=_on_words(
            "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32",
            "tf32_word",
            'unsigned w; asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(w) : "f"(x[n])); return w;',
        ),
        meaning="($a) * ($b)",
        is_tf32=True,
    ),
    MmaInstruction(
        name="mma_float64",
        shape=(16, 8, 4),
        operands="float64",
        sums="float64",
        # Widening float32 loses nothing, and tensor cores need far fewer loads than scalar units.
        needs={"float64": Feature.FLOAT64_TENSOR_CORES, "float32": Feature.FAST_FLOAT64},
        cost=1,
        ptx="""
inline __device__ void $name(double *c, const double *a, const double *b)
{
#if __CUDA_ARCH__ >= 900
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
    "{%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
    : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3]) : "d"(a[0]), "d"(a[1]), "d"(b[0]));
#else
  for (int row = 0; row < 2; ++row)
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+d"(c[2 * row]), "+d"(c[2 * row + 1]) : "d"(a[row]), "d"(b[0]));
#endif
}
""",
        meaning="($a) * ($b)",
    ),
)

MMA_INSTRUCTIONS = {instruction.name: instruction for instruction in _INSTRUCTIONS}
"""Of those that serve a product, the first is taken."""


def mma_for(stored: Set[str], arithmetic: str, device: Device, tf32: bool) -> MmaInstruction | None:
    """Choose the instruction for a product of arrays of the `stored` dtypes, if there is one."""
    if Feature.TENSOR_CORES not in device.features:
        return None
    allowed = (one for one in _INSTRUCTIONS if tf32 or not one.is_tf32)
    return next((one for one in allowed if one.serves(stored, arithmetic, device)), None)
