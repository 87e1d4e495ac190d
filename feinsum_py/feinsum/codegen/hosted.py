"""This puts our intrinsics and index arithmetic in a kernel that has one of loopy's own targets.

Such a kernel's other expressions must mean what they did, so ours are marked, instead of being
lowered by a target. The definitions of intrinsics go into the kernel's preambles, where loopy's
caches notice when they change.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import loopy as lp
import numpy as np
from loopy.expression import dtype_to_type_context
from loopy.kernel.tools import get_subkernel_to_insn_id_map
from loopy.symbolic import PwAffEvaluationMapper, ResolvedFunction
from loopy.target import DummyHostASTBuilder
from loopy.target.c.codegen.expression import ExpressionToCExpressionMapper
from loopy.type_inference import TypeInferenceMapper
from pymbolic import primitives as p
from pytools.tag import Tag

from feinsum.codegen.dialects import CUDA, CudaStatements
from feinsum.codegen.indexing import Expression, choose
from feinsum.codegen.intrinsics import INTRINSICS, Intrinsic
from feinsum.codegen.lowering import Lowering
from feinsum.codegen.vectors import VECTOR_OF_INTRINSIC
from feinsum.recipe import ParamValue

_STORE = "#define store_entry(to, value) (*(to) = (value))\n"
_NVRTC_INFINITY = f"#ifndef INFINITY\n#define INFINITY {CUDA.infinity}\n#endif\n"


@dataclass(frozen=True)
class Scheduled(Tag):
    """This tags each instruction of a schedule with the point of the space that it comes from."""

    space: str
    params: tuple[tuple[str, ParamValue], ...]
    resident_blocks: int = 1


@dataclass(frozen=True)
class SharedPool(Tag):
    """This tags the temporary that holds all of a launch's shared memory."""


@p.expr_dataclass(init=False)
class Own(lp.TypeCast):
    """This node has its child lowered as our targets would, and hides it from isl.

    The child is in integers that are not negative, or picks an entry of memory. This is a cast
    only so that loopy's mappers know it: it has the child's dtype. A callable would not do, since
    loopy loses track of those in subscripts and predicates.
    """

    mapper_method = "map_feinsum_own"

    def __init__(self, dtype: Any, child: Expression) -> None:
        super().__init__(dtype, child)


def own(expression: Expression) -> Expression:
    return Own(np.int64, expression)


def _infer_own(mapper: Any, marked: Own) -> Any:
    return mapper.rec(marked.child)


def _lower_own(mapper: Any, marked: Own, context: str | None) -> Expression:
    host: type = type(mapper)
    return _own_lowering(host)(mapper.codegen_state).rec(marked.child, "i")


def _hide_from_isl(mapper: Any, cast: Expression) -> None:
    raise TypeError("not affine")  # which is how loopy's own mappers say so


# New methods, so other kernels are not affected.
TypeInferenceMapper.map_feinsum_own = _infer_own
ExpressionToCExpressionMapper.map_feinsum_own = _lower_own
PwAffEvaluationMapper.map_feinsum_own = PwAffEvaluationMapper.map_feinsum_cast = _hide_from_isl


@cache
def _own_lowering(host: type) -> Any:
    methods = ("map_if", "_map_integer_div_operator")
    return type("OwnLowering", (host,), {name: getattr(Lowering, name) for name in methods})


class _HostedIntrinsic(Intrinsic):
    def generate_preambles(self, target: Any) -> Iterator[tuple[str, str]]:
        return iter(())

    def emit_call_insn(self, insn: Any, target: Any, expression_to_code_mapper: Any) -> Any:
        statement = self.emit_statement(insn, expression_to_code_mapper)
        return p.Variable(statement.text), False


class _HostedStore(_HostedIntrinsic):
    """This stores by address: C cannot choose between a host's arrays if they have offsets."""

    def emit_call_insn(self, insn: Any, target: Any, expression_to_code_mapper: Any) -> Any:
        lower, (selector, value) = expression_to_code_mapper.rec, insn.expression.parameters
        addresses = [p.Variable("&")(lower(assignee)) for assignee in insn.assignees]
        context = dtype_to_type_context(target, expression_to_code_mapper.infer_type(value))
        arguments = choose(lower(selector, "i"), addresses), lower(value, context)
        return p.Variable("store_entry")(*arguments), False


class Library:
    """A library makes calls for a host kernel, and collects their callables and preambles."""

    def __init__(self, host_target: Any) -> None:
        self._host_target = host_target
        self.callables: dict[str, Any] = {}
        self.preambles: dict[str, str] = {}

    def intrinsic(self, name: str, own_target: Any, *arguments: Expression) -> Expression:
        if name == "store":
            self.preambles["20_store"] = _STORE
            return self._call(_HostedStore(name), *arguments)
        if vector := VECTOR_OF_INTRINSIC.get(name):
            self.preambles.update(replace(vector, skips_nan=True).preambles(name))
        else:
            self.preambles.update(INTRINSICS[name].generate_preambles(own_target))
        return self._call(_HostedIntrinsic(name), *arguments)

    def builtin(self, name: str, *arguments: Expression) -> Expression:
        """Call a function that the host's target knows."""
        return self._call(
            self._host_target.get_device_ast_builder().known_callables[name], *arguments
        )

    def _call(self, function: Any, *arguments: Expression) -> Expression:
        name = f"feinsum_{function.name}"
        self.callables[name] = function
        return ResolvedFunction(name)(*arguments)


def _is_dynamic(temporary: Any) -> bool:
    return SharedPool() in temporary.tags and temporary.nbytes > CUDA.static_shared_bytes


class _HostingStatements(CudaStatements):
    """A host in OpenCL needs none of this, and keeps loopy's statements."""

    def _scheduled(self, state: Any) -> list[Any]:
        """List the instructions of the launch being generated, if it is a schedule's."""
        ids = get_subkernel_to_insn_id_map(state.kernel).get(state.gen_program_name, ())
        instructions = (state.kernel.id_to_insn[one] for one in ids)
        return [one for one in instructions if one.tags_of_type(Scheduled)]

    def get_function_declaration(self, state: Any, result: Any, schedule_index: int) -> Any:
        preambles, declaration = super().get_function_declaration(state, result, schedule_index)
        if not (instructions := self._scheduled(state)):
            return preambles, declaration
        preambles = [*preambles, ("05_infinity", _NVRTC_INFINITY)]
        (tag,) = instructions[0].tags_of_type(Scheduled)
        declaration.subdecl.min_blocks_per_mp = tag.resident_blocks
        temporaries = state.kernel.temporary_variables
        written = {name for one in instructions for name in one.assignee_var_names()}
        stores = {temporaries[name].base_storage for name in written & temporaries.keys()}
        for pool in filter(_is_dynamic, map(temporaries.get, stores & temporaries.keys())):
            name = f"{state.gen_program_name}_shared_bytes"
            text = f'extern "C" {{ __device__ int {name} = {pool.nbytes}; }}\n'
            preambles.append((f"90_{name}", text))
        return preambles, declaration

    def generate_top_of_body(self, state: Any) -> list[Any]:
        if not (ids := frozenset(one.id for one in self._scheduled(state))):
            return []
        _, (threads,) = state.kernel.get_grid_sizes_for_insn_ids_as_exprs(
            ids, state.callables_table
        )
        return [CUDA.bound_threads(threads)]

    def get_temporary_var_declarator(self, state: Any, array: Any) -> Any:
        if _is_dynamic(array):
            return CUDA.declare_dynamic(array)
        return super().get_temporary_var_declarator(state, array)

    def emit_temp_var_decl_for_tv_with_base_storage(self, state: Any, array: Any) -> Any:
        ctype = self.target.dtype_to_typename(array.dtype)
        return CUDA.declare_in_pool(array, ctype, state.expression_to_code_mapper(array.offset))


class _NoHostCode(DummyHostASTBuilder):
    """With loopy's host builder, which has no conditionals, only the first launch is generated."""

    can_implement_conditionals = True

    def emit_if(self, condition: Any, body: Any) -> Any:
        return body


class _Hosting:
    def get_host_ast_builder(self) -> Any:
        return _NoHostCode(self)


class HostingOpenCLTarget(_Hosting, lp.OpenCLTarget):
    pass


class HostingCudaTarget(_Hosting, lp.CudaTarget):
    """This adds the launch bounds and the large shared memory that schedules need."""

    hash_fields = comparison_fields = ("extern_c",)

    def get_device_ast_builder(self) -> Any:
        return _HostingStatements(self)
