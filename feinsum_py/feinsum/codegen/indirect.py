"""These C functions reach an entry whose place is only known at run time.

A place counts entries from a given one, and -1 stands for no entry.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

_PLACE, _SINGLE = "int64", "float32"
_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
_FLOATS = ["float32", "float64"]
_COMPLEX = ["complex64", "complex128"]


class Helper(NamedTuple):
    """Its text may name {name}, {type}, {long}, {inline} and {global_}."""

    dtype: str
    """It is that of the array's entries, by name: bfloat16 itself takes a second to import."""
    result: str
    by_address: tuple[int, ...]
    """These operands are entries whose addresses it takes."""
    cuda: str
    opencl: str
    needs: tuple[str, ...] = ()


def _portable(dtype: str, result: str, by_address: tuple[int, ...], text: str) -> Helper:
    return Helper(dtype, result, by_address, text, text)


_LOCATE = """
{{inline}} {{long}} {{name}}(
  {{long}} place, {{long}} index, {{long}} extent, {{long}} stride, {flag} *fault)
{{{{
  {report}
  bool is_inside = (unsigned {{long}}) index < (unsigned {{long}}) extent;
  return place >= 0 && is_inside ? place + index * stride : -1;
}}}}
"""
# loopy sees no write to the flag, and so declares it const.
_LOCATE_AND_REPORT = _LOCATE.format(
    flag="{global_}const int", report="if (index >= extent) *({global_}int *) fault = 1;"
)
_LOCATE_AND_NOTE = _LOCATE.format(flag="int", report="*fault |= index >= extent;")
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

QUAD = 4
"""So many neighbouring entries of float32 move in one instruction, if they are aligned."""
_GATHER_QUAD = """
{inline} void {name}(float *line, {long} place, {global_}const float *array)
{{
  float4 quad = {{0, 0, 0, 0}};
  {global_}const float *first = array + place;
  if (place >= 0 && (size_t) first % 16)
    quad.x = first[0], quad.y = first[1], quad.z = first[2], quad.w = first[3];
  else if (place >= 0) quad = *({global_}const float4 *) first;
  line[0] = quad.x, line[1] = quad.y, line[2] = quad.z, line[3] = quad.w;
}}
"""
_ADD_QUAD = """
{inline} void {name}({global_}float *array, {long} place, const float *line)
{{
  if (place < 0) return;
#if __CUDA_ARCH__ >= 900 && 100 * __CUDACC_VER_MAJOR__ + __CUDACC_VER_MINOR__ >= 1201
  if ((size_t) (array + place) % 16 == 0)
    asm volatile("red.global.add.v4.f32 [%0], {{%1, %2, %3, %4}};"
      :: "l"(array + place), "f"(line[0]), "f"(line[1]), "f"(line[2]), "f"(line[3]));
  else
#endif
    for (int k = 0; k < 4; ++k) atomic_add_float32(array + k, place, line[k]);
}}
"""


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
            name,
            name,
            (0,),
            _ADD.format(body=cuda),
            (extension if kind == "atomic_add" else "") + _ADD.format(body=opencl),
            tuple(one for one in needs if one.startswith(kind)),
        )
        for kind, (cuda, opencl) in bodies.items()
    }


_EVERY = ["bool", *_INTEGERS, "float16", "bfloat16", *_FLOATS, *_COMPLEX]
_ADDED = [name for name in _INTEGERS if name[-2:] in ("32", "64")] + _FLOATS + _COMPLEX

HELPERS: Mapping[str, Helper] = {
    "locate": _portable(_PLACE, _PLACE, (4,), _LOCATE_AND_REPORT),
    "locate_and_note": _portable(_PLACE, _PLACE, (4,), _LOCATE_AND_NOTE),
    **{f"gather_{dtype}": _portable(dtype, dtype, (0,), _GATHER) for dtype in _EVERY},
    **{f"position_{dtype}": _portable(dtype, _PLACE, (0,), _POSITION) for dtype in _INTEGERS},
    **{name: helper for dtype in _ADDED for name, helper in _additions(dtype).items()},
    "gather_quad": _portable(_SINGLE, _SINGLE, (0, 2), _GATHER_QUAD),
    "add_quad": Helper(_SINGLE, _SINGLE, (0, 2), _ADD_QUAD, _ADD_QUAD, ("atomic_add_float32",)),
    # The first operand numbers one of the kernel's arrays in CUDA's constant memory.
    **{
        f"constant_{dtype}": _portable(
            dtype, dtype, (), "#define {name}(k, place) constant##k[place]\n"
        )
        for dtype in _EVERY
    },
    # An entry that is read once should not push others out of the cache.
    **{
        f"stream_{dtype}": Helper(
            dtype,
            dtype,
            (0,),
            "#define {name}(entry) __ldcs(entry)\n",
            "#define {name}(entry) (*(entry))\n",
        )
        for dtype in _FLOATS
    },
}
