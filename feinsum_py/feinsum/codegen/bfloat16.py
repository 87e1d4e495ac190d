"""This adds what loopy lacks for bfloat16, which NumPy does not count as a number.

The two methods added to loopy's classes are new ones, so other kernels are not affected.
"""

from typing import Any

from loopy import TypeCast
from loopy.tools import LoopyKeyBuilder
from loopy.type_inference import TypeInferenceMapper
from pymbolic import primitives as p

from feinsum.codegen.indexing import Expression

# The upper half of a float32, rounded to nearest even. A NaN is made quiet, lest it round to inf.
CONVERSIONS = """
typedef union {{ unsigned bits; float value; }} float_bits;
{inline} float bfloat16_to_float(unsigned short h)
{{ float_bits f; f.bits = (unsigned) h << 16; return f.value; }}
{inline} unsigned short float_to_bfloat16(float value)
{{
  float_bits f; f.value = value;
  return (value != value ? f.bits | 0x400000u : f.bits + 0x7fffu + (f.bits >> 16 & 1u)) >> 16;
}}
"""


@p.expr_dataclass(init=False)
class Cast(TypeCast):
    """This is loopy's cast, less its refusal of bfloat16.

    Only type inference has a method for it; every other mapper falls back to `map_type_cast`.
    """

    mapper_method = "map_feinsum_cast"

    def __init__(self, dtype: Any, child: Expression) -> None:
        object.__setattr__(self, "_type_name", getattr(dtype, "numpy_dtype", dtype).name)
        object.__setattr__(self, "child", child)


def _infer_cast(mapper: Any, cast: Cast) -> list[Any]:
    mapper.rec(cast.child)  # specialises the calls within
    return [cast.type]


TypeInferenceMapper.map_feinsum_cast = _infer_cast
LoopyKeyBuilder.update_for_bfloat16 = LoopyKeyBuilder.update_for_specific_dtype
