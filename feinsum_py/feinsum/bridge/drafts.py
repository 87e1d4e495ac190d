"""Catching the kernels that a space builds, before they become text."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import loopy as lp

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.emit import Emitted
from feinsum.codegen.wiring import Computed, Endpoint, Epilogue, Wiring
from feinsum.expr import Dtype, Extent
from feinsum.recipe import ENTRY_POINT, Argument, Code, Launch


class Draft(NamedTuple):
    """A draft is one launch, as a loopy kernel on plain arrays."""

    kernel: Any
    arguments: Mapping[str, Argument]
    resident_blocks: int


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
        kernel = lp.expand_subst(builder.finish(**options))[ENTRY_POINT]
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
