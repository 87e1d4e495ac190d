"""These C functions reach an entry whose place is only known at run time.

A place counts entries from the start of an array, and -1 stands for no entry.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from feinsum.expr import Dtype
from feinsum.expr.dtypes import parse_dtype

_PLACE = np.dtype(np.int64)
_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
_FLOATS = ["float32", "float64"]
_COMPLEX = ["complex64", "complex128"]


class Helper(NamedTuple):
    """Its text may name {name}, {type}, {long}, {inline} and {global_}."""

    dtype: Dtype
    """It is that of the array's entries."""
    result: Dtype
    by_address: tuple[int, ...]
    """These operands are entries whose addresses it takes."""
    cuda: str
    opencl: str
    needs: tuple[str, ...] = ()


def _portable(dtype: Dtype, result: Dtype, by_address: tuple[int, ...], text: str) -> Helper:
    return Helper(dtype, result, by_address, text, text)


# loopy sees no write to the flag, and so declares it const.
_LOCATE = """
{inline} {long} {name}({long} outer, {long} index, {long} extent, {global_}const int *fault)
{{
  if (index >= extent) *({global_}int *) fault = 1;
  bool is_inside = (unsigned {long}) index < (unsigned {long}) extent;
  return outer >= 0 && is_inside ? outer * extent + index : -1;
}}
"""
_DESCEND = """
{inline} {long} {name}({long} outer, {long} index, {long} extent)
{{ return outer < 0 ? -1 : outer * extent + index; }}
"""
_GATHER = """
{inline} {type} {name}({global_}const {type} *array, {long} place)
{{ {type} entry = {{0}}; if (place >= 0) entry = array[place]; return entry; }}
"""
_POSITION = """
{inline} {long} {name}({global_}const {type} *array, {long} place)
{{ return place < 0 ? -1 : ({long}) array[place]; }}
"""

_ADD = """
{{inline}} void {{name}}({{global_}}{{type}} *array, {{long}} place, {{type}} value)
{{{{
  if (place < 0) return;
  {body}
}}}}
"""
_ADD_PARTS = """{kind}_{real}(({{global_}}{ctype} *) array, 2 * place, value.re);
  {kind}_{real}(({{global_}}{ctype} *) array, 2 * place + 1, value.im);"""
_WIDE_ATOMICS = "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n"
_SWAP_UNTIL_ADDED = """#ifdef __NV_CL_C_VERSION
  asm volatile("red.global.add.{ptx} [%0], %1;" :: "l"(array + place), "{register}"(value));
  #else
  volatile __global {word} *entry = (volatile __global {word} *) (array + place);
  {word} seen = *entry, old;
  do old = seen;
  while ((seen = {swap}(entry, old, as_{word}(as_{{type}}(old) + value))) != old);
  #endif"""


def _additions(name: str) -> dict[str, Helper]:
    """`add` serves an entry that no other thread touches, and `atomic_add` any."""
    dtype = np.dtype(name)
    is_wide, needs = dtype.itemsize == 8, tuple[str, ...]()
    if dtype.kind == "c":
        real, ctype = ("float32", "float") if is_wide else ("float64", "double")
        plain = _ADD_PARTS.format(kind="add", real=real, ctype=ctype)
        cuda = opencl = _ADD_PARTS.format(kind="atomic_add", real=real, ctype=ctype)
        needs = f"add_{real}", f"atomic_add_{real}"
    elif dtype.kind == "f":
        plain, cuda = "array[place] += value;", "atomicAdd(array + place, value);"
        words = ("f64", "d", "ulong", "atom_cmpxchg"), ("f32", "f", "uint", "atomic_cmpxchg")
        fields = zip(("ptx", "register", "word", "swap"), words[not is_wide], strict=True)
        opencl = _SWAP_UNTIL_ADDED.format(**dict(fields))
    else:  # in unsigned words, whose overflow is defined
        word = "unsigned {long}" if is_wide else "unsigned"
        entry = f"({{global_}}{word} *) array + place"
        plain, cuda = f"*({entry}) += value;", f"atomicAdd({entry}, ({word}) value);"
        opencl = f"{'atom_add' if is_wide else 'atomic_add'}({entry}, ({word}) value);"
    extension = _WIDE_ATOMICS if is_wide and dtype.kind != "c" else ""
    bodies = {"add": (plain, plain), "atomic_add": (cuda, opencl)}
    return {
        f"{kind}_{name}": Helper(
            dtype,
            dtype,
            (),
            _ADD.format(body=cuda),
            (extension if kind == "atomic_add" else "") + _ADD.format(body=opencl),
            tuple(one for one in needs if one.startswith(kind)),
        )
        for kind, (cuda, opencl) in bodies.items()
    }


def _of_each(names: list[str]) -> list[tuple[str, Dtype]]:
    return [(name, parse_dtype(name)) for name in names]


_EVERY = _of_each(["bool", *_INTEGERS, "float16", "bfloat16", *_FLOATS, *_COMPLEX])
_ADDED = [name for name in _INTEGERS if name[-2:] in ("32", "64")] + _FLOATS + _COMPLEX

HELPERS: Mapping[str, Helper] = {
    "locate": _portable(_PLACE, _PLACE, (3,), _LOCATE),
    "descend": _portable(_PLACE, _PLACE, (), _DESCEND),
    **{f"gather_{name}": _portable(dtype, dtype, (0,), _GATHER) for name, dtype in _EVERY},
    **{
        f"position_{n}": _portable(dtype, _PLACE, (0,), _POSITION)
        for n, dtype in _of_each(_INTEGERS)
    },
    **{name: helper for dtype in _ADDED for name, helper in _additions(dtype).items()},
    # The first operand numbers one of the kernel's arrays in CUDA's constant memory.
    **{
        f"constant_{name}": _portable(
            dtype, dtype, (), "#define {name}(k, place) constant##k[place]\n"
        )
        for name, dtype in _EVERY
    },
    # An entry that is read once should not push others out of the cache.
    **{
        f"stream_{name}": Helper(
            dtype,
            dtype,
            (0,),
            "#define {name}(entry) __ldcs(entry)\n",
            "#define {name}(entry) (*(entry))\n",
        )
        for name, dtype in _of_each(_FLOATS)
    },
}
