"""The C bodies of the complex functions have NumPy's values at zeros, infinities and NaN."""

from collections.abc import Mapping

# Smith's method, which squares nothing.
_DIVIDE = """if (b.re == 0 && b.im == 0) return {of}(a.re / fabs(b.re), a.im / fabs(b.re));
  if (fabs(b.re) < fabs(b.im)) a = {of}(a.im, -a.re), b = {of}(b.im, -b.re);
  {real} r = b.im / b.re, d = b.re + b.im * r;
  return {of}((a.re + a.im * r) / d, (a.im - a.re * r) / d);"""

# A large exponential is applied in quarters, since its product with a sine may still be in range.
_EXP = """if (a.im == 0) return {of}(exp(a.re), a.im);
  if (isinf(a.re) && !isfinite(a.im)) return a.re < 0 ? {of}(0, 0) : {of}(a.re, a.im - a.im);
  {real} q = a.re > 80 ? exp(a.re / 4) : 1, e = a.re > 80 ? q : exp(a.re);
  return {of}(cos(a.im) * e * q * q * q, sin(a.im) * e * q * q * q);"""

_LOG = """{real} m = fmax(fabs(a.re), fabs(a.im)), r = fmin(fabs(a.re), fabs(a.im)) / m;
  bool is_ordinary = isfinite(a.re) && isfinite(a.im) && m != 0;
  {real} re = is_ordinary ? log(m) + log1p(r * r) / 2 : log(hypot(a.re, a.im));
  return {of}(re, atan2(a.im, a.re));"""

_HYPERBOLIC = """bool is_large = fabs(a.im) > 80;
  {real} q = is_large ? exp(fabs(a.im) / 4) : 1, c = is_large ? q / 2 : cosh(a.im);
  {real} s = is_large ? copysign(c, a.im) : sinh(a.im);
  """
_SIN = """if (isinf(a.im) && !isfinite(a.re)) return {of}(a.re - a.re, fabs(a.im));
  return {of}(a.re == 0 ? a.re : sin(a.re) * c * q * q * q,
    a.im == 0 && !isfinite(a.re) ? a.im : cos(a.re) * s * q * q * q);"""
_COS = """if (isinf(a.im) && !isfinite(a.re)) return {of}(fabs(a.im), a.re - a.re);
  {real} zero = -copysign(({real}) 0, a.re) * copysign(({real}) 0, a.im);
  bool is_real = a.re == 0 || (a.im == 0 && !isfinite(a.re));
  return {of}(cos(a.re) * c * q * q * q, is_real ? zero : -sin(a.re) * s * q * q * q);"""

_TANH = """if (a.im == 0) return {of}(tanh(a.re), a.im);
  if (!isfinite(a.im) && (a.re == 0 || isinf(a.re)))
    return {of}(tanh(a.re), a.re == 0 ? a.im - a.im : 0);
  {real} t = tanh(a.re), s = 1 / cosh(a.re), c = s * cos(a.im), d = t * t + c * c;
  return {of}(t / d, s * sin(a.im) * c / d);"""

_SQRT = """if (isinf(a.im)) return {of}(fabs(a.im), a.im);
  {real} k = fmax(fabs(a.re), fabs(a.im)) < 1 ? 16777216 : 0.5f, x = a.re * k * k;
  {real} m = sqrt(hypot(x, a.im * k * k) / 2 + fabs(x) / 2) / k;
  {real} n = m == 0 ? m : fabs(a.im) / (2 * m);
  return a.re < 0 ? {of}(n, copysign(m, a.im)) : {of}(m, copysign(n, a.im));"""

# As in NumPy, small whole powers are multiplied out.
_POWER = """if (b.re == 0 && b.im == 0) return {of}(1, 0);
  if (a.re == 0 && a.im == 0) return b.re > 0 ? {of}(0, 0) : {of}({nan}, {nan});
  if (b.im == 0 && b.re == 1) return a;
  if (b.im == 0 && b.re == 2) return {dtype}_multiply(a, a);
  if (b.im == 0 && b.re == 3) return {dtype}_multiply(a, {dtype}_multiply(a, a));
  if (b.im == 0 && fabs(b.re) < 100 && b.re == (int) b.re) {{
    {dtype} r = {of}(1, 0);
    for (int n = fabs(b.re); n; n /= 2, a = {dtype}_multiply(a, a))
      if (n % 2) r = {dtype}_multiply(r, a);
    return b.re < 0 ? divide_{dtype}({of}(1, 0), r) : r;
  }}
  return exp_{dtype}({dtype}_multiply(b, log_{dtype}(a)));"""

BODIES: Mapping[str, str] = {
    "negative": "return {of}(-a.re, -a.im);",
    "conj": "return {of}(a.re, -a.im);",
    "real": "return a.re;",
    "imag": "return a.im;",
    # CUDA's hypot may round the greatest number up to infinity.
    "abs": """{real} sum = fabs(a.re) + fabs(a.im), length = hypot(a.re, a.im);
  return sum < length ? sum : length;""",
    "equal": "return a.re == b.re && a.im == b.im;",
    "not_equal": "return a.re != b.re || a.im != b.im;",
    "complex": "return {of}(re, im);",
    "divide": _DIVIDE,
    "exp": _EXP,
    "log": _LOG,
    "sin": _HYPERBOLIC + _SIN,
    "cos": _HYPERBOLIC + _COS,
    "sign": """if (isinf(a.re) && isinf(a.im)) return {of}({nan}, {nan});
  if (isinf(a.re)) return {of}(a.re > 0 ? 1 : -1, 0);
  if (isinf(a.im)) return {of}(0, a.im > 0 ? 1 : -1);
  {real} length = hypot(a.re, a.im);
  return length == 0 ? {of}(0, 0) : {of}(a.re / length, a.im / length);""",
    "tanh": _TANH,
    "sqrt": _SQRT,
    "power": _POWER,
}

CALLED: Mapping[str, tuple[str, ...]] = {"power": ("divide", "exp", "log")}
"""A body calls these functions. Definitions are sorted by name, so these must come before it."""
