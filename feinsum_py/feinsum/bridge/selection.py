"""The kernel and the instructions that a caller means."""

from typing import Any

import loopy as lp
from loopy.kernel.creation import apply_single_writer_dependency_heuristic
from loopy.kernel.instruction import LegacyStringInstructionTag
from loopy.match import MatchExpressionBase, Tagged, parse_match
from loopy.translation_unit import resolve_callables
from pytools.lex import InvalidTokenError, ParseError

from feinsum.bridge.errors import MatchError
from feinsum.errors import ArgumentError, ArgumentTypeError

_MARK = "feinsum_selected"


def check_translation_unit(t_unit: Any) -> None:
    if not isinstance(t_unit, lp.TranslationUnit):
        raise ArgumentTypeError(
            f"expected a translation unit from loopy.make_kernel, not a {type(t_unit).__name__}"
        )


def select_kernel(t_unit: Any, kernel_name: str | None) -> Any:
    """Return the kernel, with the dependencies that loopy would add by itself spelt out."""
    check_translation_unit(t_unit)
    table = t_unit.callables_table
    names = sorted(name for name in table if isinstance(table[name], lp.CallableKernel))
    meant = [kernel_name] if kernel_name is not None else list(t_unit.entrypoints) or names
    if len(meant) != 1 or meant[0] not in names:
        raise ArgumentError(f"kernel_name must be one of {', '.join(names)}, not {kernel_name!r}")
    kernel = t_unit[meant[0]]
    if kernel.state >= lp.KernelState.PREPROCESSED:
        raise MatchError(f"kernel {kernel.name!r} is preprocessed, so its reductions are gone")
    return apply_single_writer_dependency_heuristic(kernel, warn_if_used=False)


def select_instructions(kernel: Any, insn_match: Any) -> list[Any]:
    """Select in the kernel's order. Barriers and no-ops compute nothing, and are passed over."""
    if not isinstance(insn_match, str | MatchExpressionBase | None):
        raise ArgumentTypeError(
            f"insn_match must be a loopy match such as 'id:grad*', not {insn_match!r}"
        )
    try:
        matches = parse_match(insn_match)
    except (lp.LoopyError, InvalidTokenError, ParseError) as error:
        raise ArgumentError(f"insn_match {insn_match!r} is no loopy match: {error}") from None
    chosen = [
        instruction
        for instruction in kernel.instructions
        if matches(kernel, instruction)
        and not isinstance(instruction, lp.BarrierInstruction | lp.NoOpInstruction)
    ]
    if not chosen:
        raise MatchError(f"no instruction of kernel {kernel.name!r} matches {insn_match!r}")
    return chosen


def select_in_entrypoint(
    t_unit: Any, kernel_name: str | None, insn_match: Any
) -> tuple[Any, str, Any]:
    """Make the same selection where launches can be made: a kernel that is called is inlined."""
    kernel = select_kernel(t_unit, kernel_name)
    if not t_unit.entrypoints or kernel.name in t_unit.entrypoints:
        return t_unit, kernel.name, insn_match
    chosen = {one.id for one in select_instructions(kernel, insn_match)}
    mark = LegacyStringInstructionTag(_MARK)
    marked = [one.tagged(mark) if one.id in chosen else one for one in kernel.instructions]
    t_unit = resolve_callables(t_unit.with_kernel(kernel.copy(instructions=marked)))
    t_unit = lp.inline_callable_kernel(t_unit, kernel.name)
    callers = [
        name
        for name in t_unit.entrypoints
        if any(mark in one.tags for one in t_unit[name].instructions)
    ]
    if len(callers) != 1:
        raise MatchError(
            f"kernel {kernel.name!r} cannot launch a schedule: it must be an entrypoint, "
            "or be called by exactly one"
        )
    return t_unit.with_kernel(kernel), callers[0], Tagged(_MARK)
