"""Pointwise functions with NumPy's meaning are loopy callables, one for each dtype."""

from collections.abc import Iterator, Mapping
from typing import Any

import loopy as lp
import numpy as np
from constantdict import constantdict
from pymbolic import primitives as p

from feinsum.codegen import complex_functions
from feinsum.codegen.dtypes import cast
from feinsum.codegen.indexing import Expression
from feinsum.expr import Dtype
from feinsum.expr.dtypes import is_half, parse_dtype
from feinsum.expr.program.functions import TRANSCENDENTAL
from feinsum.plan import arithmetic_dtype

_DTYPES = [
    np.dtype(code) for code in ("?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", *"fdFD")
]
_REAL, _INTEGER, _ORDERED, _ANY = "f", "iu", "biuf", "biufc"
_COMPARISONS = {"less": "<", "less_equal": "<=", "equal": "==", "not_equal": "!="}

# Sums and products of integers are taken in unsigned words, in which overflow is defined.
_BODIES: Mapping[tuple[str, str], str] = {
    **{(name, _REAL): f"return {name}(a);" for name in (*TRANSCENDENTAL, "floor")},
    **{(name, _ORDERED): f"return a {sign} b;" for name, sign in _COMPARISONS.items()},
    ("negative", _REAL): "return -a;",
    ("negative", _INTEGER): "return 0 - ({word}) a;",
    ("divide", _REAL): "return a / b;",
    # pow costs as much as a hundred products, and the tests of a constant exponent cost nothing.
    ("power", _REAL): """if (b == 2) return a * a;
  if (b == 3) return a * a * a;
  if (b == 4) return (a * a) * (a * a);
  if (b == -1) return 1 / a;
  if (b == -2) return 1 / a / a;
  if (b == 0.5f) return sqrt(a);
  return pow(a, b);""",
    ("power", _INTEGER): """{word} r = 1, x = a;
  for (; b > 0; b /= 2, x *= x) if (b % 2) r *= x;
  return r;""",
    ("abs", _REAL): "return fabs(a);",
    ("abs", "i"): "return a < 0 ? 0 - ({word}) a : ({word}) a;",
    ("abs", "bu"): "return a;",
    ("sign", _REAL): "return a != a ? a : (a > 0) - (a < 0);",
    ("sign", "i"): "return (a > 0) - (a < 0);",
    ("sign", "u"): "return a > 0;",
    ("atan2", _REAL): "return atan2(a, b);",
    # A double becomes the odd one of the floats around it, so that it is not rounded twice.
    ("as_float16", _REAL): """union {{ float value; unsigned bits; }} f;
  f.value = a;
  if (f.value < a || f.value > a) f.bits = (f.bits - (fabs(({type}) f.value) > fabs(a))) | 1;
  return half_to_float(float_to_half(f.value));""",
    ("as_bfloat16", _REAL): "return bfloat16_to_float(float_to_bfloat16(a));",
    ("maximum", _REAL): "return a != a || a > b ? a : b;",
    ("minimum", _REAL): "return a != a || a < b ? a : b;",
    ("maximum", "biu"): "return a > b ? a : b;",
    ("minimum", "biu"): "return a < b ? a : b;",
    ("where", _ANY): "return condition ? a : b;",
    **{(name, "c"): body for name, body in complex_functions.BODIES.items()},
    ("infinity", _REAL): "return {infinity};",
}

_BINARY = {*_COMPARISONS, "divide", "power", "atan2", "maximum", "minimum"}
_PARAMETERS = {
    **dict.fromkeys(_BINARY, "{type} a, {type} b"),
    "where": "unsigned char condition, {type} a, {type} b",
    "complex": "{real} re, {real} im",
    "infinity": "void",
}

# One instruction where the portable form takes three, which sets the pace of a max-plus product.
_WITH_PTX = """
#if __CUDA_ARCH__ >= 800
  float r; asm("{operation}.NaN.f32 %0, %1, %2;" : "=f"(r) : "f"(a), "f"(b)); return r;
#else
  {portable}
#endif
"""


def call(function: str, dtype: Dtype, *arguments: Expression) -> Expression:
    """Call `function` on `arguments` of `dtype`, which is not a 16-bit float."""
    return p.Variable(f"{function}_{dtype}")(*arguments)


def explicit_cast(value: Expression, source: Dtype, target: Dtype) -> Expression:
    """Cast `value` from a working dtype. The result is in the working dtype of `target`."""
    if not is_half(target):
        return cast(value, target)
    real = source if source.kind == "f" else np.dtype(np.float32)
    return cast(call(f"as_{target}", real, cast(value, real)), np.dtype(np.float32))


def constant(value: complex, dtype: Dtype) -> Expression:
    if dtype.kind == "c":
        parts = (constant(part, np.finfo(dtype).dtype) for part in (value.real, value.imag))
        return call("complex", dtype, *parts)
    with np.errstate(over="ignore"):
        is_infinite = dtype.kind == "f" and not np.isfinite(dtype.type(value))
    if is_infinite:
        infinity = call("infinity", dtype)
        if np.isnan(value):
            return call("divide", dtype, infinity, infinity)
        return infinity if value.real > 0 else call("negative", dtype, infinity)
    if dtype.kind == "b":
        return call("not_equal", dtype, int(bool(value)), 0)
    # C has no literal for the most negative integers, so they are written as unsigned words.
    return cast(dtype.type(value).astype(arithmetic_dtype(dtype)), dtype)


class _Function(lp.ScalarCallable):
    @property
    def _parts(self) -> tuple[str, Dtype]:
        function, dtype = self.name.rsplit("_", 1)
        return function, np.dtype(dtype)

    @property
    def _result_dtype(self) -> Dtype:
        function, dtype = self._parts
        if function in _COMPARISONS:
            return np.dtype(bool)
        return np.empty(0, dtype).real.dtype if function in ("abs", "real", "imag") else dtype

    def with_types(self, dtypes: Mapping[int, Any], context: Any) -> Any:
        result = constantdict({-1: lp.to_loopy_type(self._result_dtype)})
        return self.copy(arg_id_to_dtype=result, name_in_target=self.name), context

    def with_descrs(self, descriptors: Mapping[int, Any], context: Any) -> Any:
        return super().with_descrs({}, context)

    def emit_call(self, expression_to_code_mapper: Any, expression: Any, target: Any) -> Expression:
        lower = expression_to_code_mapper.rec
        arguments = (lower(x, "i" if isinstance(x, int) else None) for x in expression.parameters)
        return p.Variable(self.name)(*arguments)

    def generate_preambles(self, target: Any) -> Iterator[tuple[str, str]]:
        (function, dtype), types = self._parts, target.get_dtype_registry()
        yield from types.definitions([dtype])
        if function.startswith("as_"):
            yield from types.definitions([parse_dtype(function.removeprefix("as_"))])
        for called in complex_functions.CALLED.get(function, ()) if dtype.kind == "c" else ():
            yield from FUNCTIONS[f"{called}_{dtype}"].generate_preambles(target)
        body = next(v for (f, kinds), v in _BODIES.items() if f == function and dtype.kind in kinds)
        if target.dialect.has_ptx and self.name in ("maximum_float32", "minimum_float32"):
            body = _WITH_PTX.format(operation=function[:3], portable=body)
        head = f"{{inline}} {{result}} {self.name}({_PARAMETERS.get(function, '{type} a')})"
        yield (
            f"30_{self.name}",
            f"{head}\n{{{{ {body} }}}}\n".format(
                inline=types.inline,
                result=types.dtype_to_ctype(self._result_dtype),
                type=types.dtype_to_ctype(dtype),
                real=types.dtype_to_ctype(np.empty(0, dtype).real.dtype),
                word=types.dtype_to_ctype(arithmetic_dtype(dtype)),
                dtype=dtype,
                of=f"{dtype}_of",
                infinity=target.dialect.infinity,
                nan=target.dialect.nan,
            ),
        )


FUNCTIONS = {
    name: _Function(name)
    for function, kinds in _BODIES
    for name in (f"{function}_{dtype}" for dtype in _DTYPES if dtype.kind in kinds)
}
