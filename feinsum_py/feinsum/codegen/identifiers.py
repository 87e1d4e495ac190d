"""Users' names become ones that C, OpenCL, CUDA, Python and isl all take for variables."""

import keyword
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pytools import UniqueNameGenerator

from feinsum.expr import BatchedEinsum

_RESERVED = re.compile(
    r"""
    # C and C++
      alignas|alignof|asm|auto|bitand|bitor|case|catch|compl|const(expr)?|decltype|default|delete
    | do|enum|explicit|export|extern|false|friend|goto|inline|mutable|namespace|new|noexcept
    | nullptr|operator|private|protected|public|register|restrict|sizeof|static|struct|switch
    | template|this|throw|true|typedef|typeid|typename|typeof|union|using|virtual|volatile|xor
    | linux|unix
    # types, and the macros of their headers
    | (u?(char|short|int|long)|bool|half|float|double|quad)\d*|(un)?signed|void|complex\d*
    | (size|ptrdiff|u?intptr|event|sampler|cfloat|cdouble|wchar)_t|NULL|NAN|MAXFLOAT|HUGE_VALF?
    | (CLK?|FLT|DBL|[US]?CHAR|U?SHRT|U?INT|U?LONG)_[A-Z0-9_]+|M_([12]_)?(E|PI|LN|LOG|SQRT)\w*
    # OpenCL and CUDA
    | kernel|local|constant|generic|pipe|uniform|(read|write)_only|read_write|barrier|[lg]id
    | (thread|block)Idx|(block|grid)Dim|warpSize|f?(max|min)
    # isl, which ignores case
    | (?i:and|or|not|implies|exists|mod|floord?|ceild?|max|min|rat|infty|infinity|nan|true|false)
    # loopy and its executor
    | queue|allocator|wait_for|out_host|entrypoint|self|isinstance|len|tuple|str|reduce|loopy_\w*
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Identifiers:
    """These say what each name of an einsum is called in its loopy kernel."""

    arrays: Mapping[str, str]
    indices: Mapping[str, str]
    size_parameters: Mapping[str, str]
    outputs: tuple[str, ...]


def identifiers_of(expr: BatchedEinsum) -> Identifiers:
    """Names stay wherever they can. Of two equal ones, an array's stays before an index's."""
    outputs = ["out"] if len(expr.rows) == 1 else [f"out{row}" for row in range(len(expr.rows))]
    kinds: list[Iterable[str]] = [expr.arrays, expr.extents, expr.size_parameters, outputs]
    fresh = UniqueNameGenerator({name for names in kinds for name in names})
    kept: set[str] = set()

    def identifier(name: str) -> str:
        if name == _spelt_plainly(name) and name not in kept:
            kept.add(name)
            return name
        return str(fresh(_spelt_plainly(name)))

    arrays, indices, sizes, results = ({n: identifier(n) for n in names} for names in kinds)
    return Identifiers(arrays, indices, sizes, tuple(results.values()))


def _spelt_plainly(name: str) -> str:
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = re.sub(r"\W", "_", unaccented)
    is_usable = plain[:1].isalpha() and not (keyword.iskeyword(plain) or _RESERVED.fullmatch(plain))
    return plain if is_usable else f"v_{plain}".rstrip("_")
