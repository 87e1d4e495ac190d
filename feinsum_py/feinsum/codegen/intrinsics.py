"""What loopy lacks, as loopy callables.

Each has a CUDA definition and a portable OpenCL one, so the schedules that run on a GPU are also
tested on a CPU. An intrinsic works on addresses: an array entry stands for the run of entries that
starts there.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import cgen
import loopy as lp
import numpy as np
from constantdict import constantdict
from pymbolic import primitives as p

from feinsum.codegen.indexing import Expression, equal
from feinsum.codegen.lowering import join_choice

_WORDS = {4: "unsigned", 8: "uint2", 16: "uint4"}
"""A type of each width in bytes that both languages have."""
COPY_WIDTHS = tuple(_WORDS)


def _load_async(width: int) -> dict[str, str]:
    level = "cg" if width == 16 else "ca"  # only the widest copy can bypass the L1 cache
    word = _WORDS[width]
    return {
        "cuda": f"""
inline __device__ void load_async{width}(void *shared, const void *global)
{{
  asm volatile("cp.async.{level}.shared.global [%0], [%1], {width};"
    :: "r"((unsigned) __cvta_generic_to_shared(shared)), "l"(global) : "memory");
}}
""",
        "opencl": f"#define load_async{width}(to, from) "
        f"(*(__local {word} *) (to) = *(__global const {word} *) (from))\n",
    }


def _move_wide(name: str, width: int, to_space: str, from_space: str) -> dict[str, str]:
    word = _WORDS[width]
    macro = (
        f"#define {name}{width}(to, from) (*({{}}{word} *) (to) = *({{}}const {word} *) (from))\n"
    )
    return {"cuda": macro.format("", ""), "opencl": macro.format(to_space, from_space)}


_COMMIT_LOADS = {
    "cuda": '#define commit_loads() asm volatile("cp.async.commit_group;" ::: "memory")\n',
    "opencl": "#define commit_loads()\n",
}

_WAIT_FOR_LOADS = {
    "cuda": "#define wait_for_loads(pending) "
    'asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory")\n',
    "opencl": "#define wait_for_loads(pending)\n",
}

_MISALIGNMENT = dict.fromkeys(
    ("cuda", "opencl"), "#define misalignment(entry) ((int) ((size_t) &(entry) % 16))\n"
)

# fragments.py says which entries of the matrices a lane holds.
_MMA_FLOAT64 = {
    "cuda": """
inline __device__ void mma_float64(double *c, const double *a, const double *b)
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
    "opencl": """
static inline void mma_float64(double *c, const double *a, const double *b)
{
  for (int slot = 0; slot < 4; ++slot)
    for (int k = 0; k < 4; ++k)
      c[slot] += a[slot / 2 * 4 + k] * b[slot % 2 * 4 + k];
}
""",
}

_DEFINITIONS: Mapping[str, Mapping[str, str]] = {
    **{f"load_async{n}": _load_async(n) for n in COPY_WIDTHS},
    **{f"load_wide{n}": _move_wide("load_wide", n, "__local ", "__global ") for n in COPY_WIDTHS},
    **{f"store_wide{n}": _move_wide("store_wide", n, "__global ", "__local ") for n in COPY_WIDTHS},
    "commit_loads": _COMMIT_LOADS,
    "wait_for_loads": _WAIT_FOR_LOADS,
    "misalignment": _MISALIGNMENT,
    "mma_float64": _MMA_FLOAT64,
}


class Intrinsic(lp.ScalarCallable):
    """As a statement, `target = name(selector, *operands)` becomes `name(&target, &operands...)`.

    With several assignees, the selector says which one is meant.
    """

    def with_types(self, dtypes: Mapping[int, Any], context: Any) -> Any:
        # No signature: one callable then serves every dtype, and type inference stays quick.
        result = constantdict({-1: lp.to_loopy_type(np.int32)})
        return self.copy(arg_id_to_dtype=result, name_in_target=self.name), context

    def with_descrs(self, descriptors: Mapping[int, Any], context: Any) -> Any:
        return super().with_descrs({}, context)

    def generate_preambles(self, target: Any) -> Iterator[tuple[str, str]]:
        if self.name in _DEFINITIONS:
            yield f"20_{self.name}", _DEFINITIONS[self.name][target.language]

    def emit_call(self, expression_to_code_mapper: Any, expression: Any, target: Any) -> Expression:
        return p.Variable(self.name)(*expression_to_code_mapper.rec(expression.parameters))

    def emit_statement(self, instruction: Any, lower: Any) -> Any:
        selector, *operands = instruction.expression.parameters
        entries = [_chosen_target(instruction, selector, lower)] if instruction.assignees else []
        entries += [lower.rec(operand, "i") for operand in operands]
        arguments = (p.Variable("&")(x) if isinstance(x, p.Subscript) else x for x in entries)
        return cgen.Statement(_c_text(p.Variable(self.name)(*arguments), lower))


class _Store(Intrinsic):
    """A plain assignment to the one assignee that the selector picks."""

    def emit_statement(self, instruction: Any, lower: Any) -> Any:
        selector, value = instruction.expression.parameters
        target = _chosen_target(instruction, selector, lower)
        return cgen.Assign(_c_text(target, lower), lower(value))


def _chosen_target(instruction: Any, selector: Expression, lower: Any) -> Expression:
    *others, chosen = lower.rec(instruction.assignees)
    for number, other in reversed(list(enumerate(others))):
        chosen = join_choice(lower.rec(equal(selector, number)), other, chosen)
    return chosen


def _c_text(expression: Expression, lower: Any) -> str:
    printer = lower.codegen_state.ast_builder.get_c_expression_to_code_mapper()
    return str(lp.target.c.CExpression(printer, expression))


INTRINSICS = {name: Intrinsic(name) for name in _DEFINITIONS} | {"store": _Store("store")}
