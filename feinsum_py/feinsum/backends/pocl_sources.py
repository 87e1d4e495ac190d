"""A source is given to PoCL's wheel in a form that means the same, and builds much faster."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from feinsum.recipe import ENTRY_POINT

_HEADER = ".libs/share/pocl/include/opencl-c.h"
_HEADER_GUARD = "_OPENCL_H_"
_ITEM = re.compile(r"//.*|/\*[\s\S]*?\*/|(#(?:.*\\\n)*.*|\w[\w\s*]*\b(\w+)\s*\([^#;]*;)")
"""An item of the header is a comment, a directive, or a declaration with its function's name."""

_SERIAL_KERNEL = re.compile(
    rf"^__kernel .*reqd_work_group_size\(1, 1, 1\)\)\) {ENTRY_POINT}\((.+)\)\n", re.MULTILINE
)
_POOL = re.compile(r"^  __local unsigned char (\w+)\[\d+\].*;\n", re.MULTILINE)
_ONLY_IN_KERNELS = re.compile(r"\bbarrier\(|^ *__local [^*=]*;", re.MULTILINE)


def abridged(source: str) -> tuple[str, list[str]]:
    """Give the text to build, and the options to build it with.

    The text declares the built-in functions that it names, since parsing the declarations of all
    is most of a small kernel's build.
    """
    source = _outlined(source)
    if not (header := _header()):
        return source, []
    named = {*re.findall(r"\w+", source), ""}
    needed = [text for text, function in header if function in named]
    return "\n".join([*needed, source]), [f"-D{_HEADER_GUARD}"]


@cache
def _header() -> list[tuple[str, str]]:
    """List the directives and declarations of the wheel's header, or none if it is not there."""
    package = find_spec("pocl_binary_distribution")
    path = package and package.origin and Path(package.origin).parent / _HEADER
    if not (path and path.exists()):
        return []
    items = [item for item in _ITEM.findall(path.read_text("latin-1")) if item[0]]
    return items[3:-1]  # less its guard, and the types, which PoCL includes itself


def _outlined(source: str) -> str:
    """Move a one-thread kernel's body into a function, since PoCL compiles a kernel three times.

    The function is not static, or LLVM would move the shared memory into it, and PoCL would crash.
    """
    if not (head := _SERIAL_KERNEL.search(source)):
        return source
    body = source[head.end() :]
    parameters = [head[1], "size_t feinsum_block"]
    arguments = [*re.findall(r"(\w+)(?:,|$)", head[1]), "get_group_id(0)"]
    if pool := _POOL.search(body):
        body = body.replace(pool[0], "\n")
        parameters.append(f"__local unsigned char *restrict {pool[1]}")
        arguments.append(pool[1])
    if _ONLY_IN_KERNELS.search(body):
        return source
    return f"""{source[: head.start()]}\
__attribute__((noinline)) void feinsum_body({", ".join(parameters)})
#define get_group_id(axis) ((axis) ? 0 : feinsum_block)
#define get_local_id(axis) 0
{body}
#undef get_group_id
{head[0]}{{
{pool[0] if pool else ""}  feinsum_body({", ".join(arguments)});
}}
"""
