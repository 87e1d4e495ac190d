"""The builder's kernels go straight to loopy's code generator.

They are typed and in order already, and their loops are boxes that need no guards. So the passes
that would find this out are left out, and the generator is handed its answers. The tests hold the
text to what loopy's whole pipeline gives, checks included.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from inspect import unwrap
from typing import Any, NamedTuple

import islpy
import loopy as lp
from constantdict import constantdict
from loopy import schedule, symbolic
from loopy.codegen import CodeGenerationState, PreambleInfo
from loopy.codegen.result import generate_host_or_device_program
from loopy.codegen.tools import CodegenOperationCacheManager
from loopy.kernel.data import HardwareConcurrentTag
from loopy.schedule.tools import get_subkernel_arg_info
from loopy.symbolic import ResolvedFunction, UncachedIdentityMapper
from pymbolic import primitives as p

from feinsum.codegen.indexing import Expression

_EVERYWHERE = islpy.BasicSet("{[]}")


class GeneratedKernel(NamedTuple):
    source: str
    passed: Sequence[str]
    """These are the names of the arguments that the kernel takes."""


def generate(kernel: Any) -> GeneratedKernel:
    """Generate a kernel whose instructions stand in the order in which they run."""
    resolver = _CallResolver(kernel.substitutions, kernel.target.get_device_ast_builder())
    instructions = [one.with_transformed_expressions(resolver) for one in kernel.instructions]
    kernel = _LinearizedKernel(
        **{one.name: getattr(kernel, one.name) for one in fields(kernel)}
        | {
            "instructions": instructions,
            "substitutions": {},
            "linearization": _linearization(kernel),
            "state": lp.KernelState.LINEARIZED,
        }
    )
    state = _UnguardedState.at_the_top(kernel, constantdict(resolver.callables))
    result = generate_host_or_device_program(state, schedule_index=0)
    preambles = [*result.device_preambles, *state.preambles()]
    source = result.copy(device_preambles=preambles).device_code() + "\n"
    passed = get_subkernel_arg_info(kernel, kernel.name).passed_names
    _forget_expressions()
    return GeneratedKernel(source, passed)


def _forget_expressions() -> None:
    """Empty the cache in which loopy would keep every expression for as long as we run."""
    vars(unwrap(symbolic._get_dependencies_and_reduction_inames)).get("_memoize_dic", {}).clear()


def _linearization(kernel: Any) -> list[Any]:
    """Open and close the loops around each instruction. Outer loops were declared first."""
    loops = [
        name for name in kernel.inames if not kernel.iname_tags_of_type(name, HardwareConcurrentTag)
    ]
    items: list[Any] = []
    entered: list[str] = []
    for instruction in kernel.instructions:
        within = [name for name in loops if name in instruction.within_inames]
        kept = sum(name in within for name in entered)
        items += [schedule.LeaveLoop(iname=name) for name in reversed(entered[kept:])]
        items += [schedule.EnterLoop(iname=name) for name in within[kept:]]
        items.append(schedule.RunInstruction(insn_id=instruction.id))
        entered = within
    items += [schedule.LeaveLoop(iname=name) for name in reversed(entered)]
    return [
        schedule.CallKernel(kernel_name=kernel.name),
        *schedule.convert_barrier_instructions_to_barriers(kernel, items),
        schedule.ReturnFromKernel(kernel_name=kernel.name),
    ]


class _CallResolver(UncachedIdentityMapper):
    """This expands substitution rules, and resolves and types the calls that remain."""

    def __init__(self, rules: Mapping[str, Any], statements: Any) -> None:
        self.callables: dict[str, Any] = {}
        self._rules, self._known = rules, statements.known_callables

    def __call__(self, expr: Expression) -> Expression:
        return self.rec(expr, {})

    def map_variable(self, expr: Any, bound: Mapping[str, Expression]) -> Expression:
        return bound.get(expr.name, expr)

    def map_call(self, expr: Any, bound: Mapping[str, Expression]) -> Expression:
        name, arguments = expr.function.name, self.rec(expr.parameters, bound)
        if rule := self._rules.get(name):
            return self.rec(rule.expression, dict(zip(rule.arguments, arguments, strict=True)))
        if name not in self.callables:  # our callables' types do not depend on their arguments
            self.callables[name], _ = self._known[name].with_types({}, None)
        return p.Call(ResolvedFunction(expr.function), arguments)


class _LinearizedKernel(lp.LoopKernel):
    """Each loop has a domain of its own, which its bounds implement in full."""

    __hash__ = object.__hash__

    def get_inames_domain(self, inames: Any) -> Any:
        """Give one loop's domain. That of several is asked for only in a search for guards."""
        first, *others = [inames] if isinstance(inames, str) else inames
        return _EVERYWHERE if others else self.domains[self.get_home_domain_index(first)]

    def _remove_inames_for_shared_hw_axes(self, cond_inames: Any) -> frozenset[str]:
        """Leave no loop for which to seek a guard around a group of statements."""
        return frozenset()

    def mangle_symbol(self, ast_builder: Any, identifier: str) -> None:
        """Every name is the builder's own, and none is a constant of the language."""

    def copy(self, **changes: Any) -> Any:
        """Keep what is memoized: the generator copies only to split loops, and ours stay whole."""
        return self


class _UnguardedState(CodeGenerationState):
    """This state keeps no record of the constraints that hold, since no guard needs one."""

    @classmethod
    def at_the_top(cls, kernel: Any, callables: Mapping[str, Any]) -> "_UnguardedState":
        variables = [*kernel.args, *kernel.temporary_variables.values()]
        return cls(
            kernel=kernel,
            target=kernel.target,
            implemented_domain=_EVERYWHERE.to_set(),
            implemented_predicates=frozenset(),
            seen_dtypes={kernel.index_dtype, *(variable.dtype for variable in variables)},
            seen_functions=set(),
            seen_atomic_dtypes=set(),
            var_subst_map=constantdict(),
            allow_complex=any(variable.dtype.involves_complex() for variable in variables),
            callables_table=callables,
            is_entrypoint=True,
            var_name_generator=kernel.get_var_name_generator(),
            is_generating_device_code=True,
            gen_program_name=kernel.name,
            schedule_index_end=len(kernel.linearization) - 1,
            codegen_cache_manager=CodegenOperationCacheManager.from_kernel(kernel),
        )

    @cached_property
    def ast_builder(self) -> Any:
        return self.target.get_device_ast_builder()

    def copy(self, **changes: Any) -> "_UnguardedState":
        """Keep the AST builder, which loopy would make anew at every use."""
        twin = object.__new__(_UnguardedState)
        twin.__dict__.update(self.__dict__, **changes)
        return twin

    def intersect(self, other: Any) -> "_UnguardedState":
        return self

    def preambles(self) -> Iterator[tuple[str, str]]:
        seen = self.seen_dtypes, self.seen_functions, self.seen_atomic_dtypes
        yield from self.kernel.preambles
        for generator in self.ast_builder.preamble_generators():
            yield from generator(PreambleInfo(self.kernel, *seen, self))
        for function in self.callables_table.values():
            yield from function.generate_preambles(self.target)
