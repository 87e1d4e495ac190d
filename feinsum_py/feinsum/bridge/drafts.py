"""Catching the kernels that a space builds, before they become text."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import loopy as lp

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted
from feinsum.codegen.indexing import equal
from feinsum.codegen.wiring import Computed, Endpoint, Epilogue, Wiring
from feinsum.expr import Dtype, Extent
from feinsum.recipe import ENTRY_POINT, Argument, Code, Launch


class Draft(NamedTuple):
    """A draft is one launch, as a loopy kernel on plain arrays."""

    kernel: Any
    arguments: Mapping[str, Argument]
    resident_blocks: int

    def with_single_targets(self) -> "Draft":
        """Turn each call that picks among several targets into a conditional call for each.

        Where loopy realises any reduction, it puts temporaries in place of the further targets.
        """

        def split(one: Any) -> list[Any]:
            if not (isinstance(one, lp.CallInstruction) and one.assignees[1:]):
                return [one]
            selector, *operands = one.expression.parameters
            return [
                one.copy(
                    id=f"{one.id}_{number}",
                    assignees=(target,),
                    temp_var_types=one.temp_var_types[:1],
                    expression=one.expression.function(0, *operands),
                    predicates=one.predicates | {equal(selector, number)},
                )
                for number, target in enumerate(one.assignees)
            ]

        instructions = [part for one in self.kernel.instructions for part in split(one)]
        return self._replace(kernel=self.kernel.copy(instructions=instructions))


def translation_unit(written: Any) -> Any:
    """Make a builder's kernel one that loopy can transform, check and schedule."""
    t_unit = lp.make_kernel(
        written.domains,
        written.instructions,
        [*written.args, *written.temporary_variables.values()],
        name=written.name,
        substitutions=written.substitutions,
        preambles=written.preambles,
        target=written.target,
        index_dtype=written.index_dtype,
        options=written.options,
        silenced_warnings=["write_race(*)"],
        lang_version=(2018, 2),
    )
    kernel = t_unit[written.name]
    unsynchronised = frozenset((other.id, "any") for other in kernel.instructions)
    instructions = [one.copy(no_sync_with=unsynchronised) for one in kernel.instructions]
    order = {"inames": written.inames, "loop_priority": written.loop_priority}
    return t_unit.with_kernel(kernel.copy(instructions=instructions, **order))


class Drafting(Wiring):
    """The arrays that are not `dense` are touched only by assignments, an entry at a time."""

    def __init__(self, dense: Collection[Argument]) -> None:
        self._dense = dense
        self._drafts: list[Draft] = []

    def open(
        self, builder: KernelBuilder, argument: Argument, shape: Sequence[Extent], dtype: Dtype
    ) -> Endpoint:
        array = builder.global_array(argument, shape, dtype)
        if argument.kind == "scratch" or argument in self._dense:
            return array
        if argument.kind == "input":
            return Computed(array.__getitem__)
        return Epilogue(lambda at, value: builder.assign(array[at], value))

    def finish(self, builder: KernelBuilder, **options: Any) -> Emitted:
        kernel = lp.expand_subst(translation_unit(builder.finish(**options)))[ENTRY_POINT]
        number, arguments = str(len(self._drafts)), tuple(builder.arguments.values())
        self._drafts.append(Draft(kernel, builder.arguments, options.get("resident_blocks", 1)))
        return Emitted(Launch(number, builder.grid, builder.threads, 0, arguments), source="")

    def drafts(self, code: Code) -> list[Draft]:
        """Return the drafts of the recipe, in its order. It may have renumbered their arguments."""
        pairs = [(self._drafts[int(one.kernel)], one.arguments) for one in code.recipe.launches]
        return [
            draft._replace(arguments=dict(zip(draft.arguments, arguments, strict=True)))
            for draft, arguments in pairs
        ]
