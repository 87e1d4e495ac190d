"""Arrays that are assigned one component at a time, as in `F[0,e] = ...; F[1,e] = ...`."""

from collections.abc import Sequence
from dataclasses import dataclass

from feinsum.errors import ExpressionError
from feinsum.expr import limits
from feinsum.expr.dtypes import Dtype
from feinsum.expr.program.constants import Number
from feinsum.expr.program.formulas import (
    Apply,
    Formula,
    Index,
    Statement,
    Subscript,
    instantiate,
    unused_name,
    used_indices,
    with_extents,
)
from feinsum.expr.program.functions import FormulaOrNumber, common_dtype, typed
from feinsum.expr.program.tokens import Token, counted
from feinsum.expr.values import Array, Extent, Indices


@dataclass(eq=False)
class Component:
    subscripts: tuple[Subscript, ...]
    value: FormulaOrNumber

    @property
    def indices(self) -> Indices:
        return tuple(one for one in self.subscripts if isinstance(one, str))

    def holds(self, subscripts: Sequence[object]) -> bool:
        """Tell whether every entry with these subscripts is one of its own."""
        pairs = zip(self.subscripts, subscripts, strict=True)
        return all(isinstance(ours, str) or ours == theirs for ours, theirs in pairs)

    def meets(self, other: "Component") -> bool:
        pairs = zip(self.subscripts, other.subscripts, strict=True)
        return all(isinstance(a, str) or isinstance(b, str) or a == b for a, b in pairs)


class Components:
    """The components of one array. It takes more until it is closed."""

    def __init__(self, token: Token, rank: int) -> None:
        self.token = token
        self.parts: list[Component] = []
        self.extents: list[Extent | None] = [None] * rank
        """This holds each axis's extent, once an index on it has told it."""
        self.array: Array | None = None
        """The whole, once it is closed."""

    def add(self, part: Component, extents: Sequence[Extent | None]) -> None:
        if len(extents) != len(self.extents):
            wanted = counted(len(self.extents), "subscript")
            raise ExpressionError(f"{self.token} has {wanted} above, not {len(extents)}")
        levels = len(part.subscripts) - len(part.indices)
        limits.check_limit(levels, limits.MAX_NESTING, "levels of nesting in a formula")
        if repeated := next(filter(part.meets, self.parts), None):
            raise ExpressionError(f"{self.spelt(repeated.subscripts)} is assigned already")
        for axis, (known, extent) in enumerate(zip(self.extents, extents, strict=True)):
            if None not in (known, extent) and known != extent:
                raise ExpressionError(
                    f"axis {axis} of {self.token} has extent {known} above, but {extent} here"
                )
            self.extents[axis] = extent if known is None else known
        self.parts.append(part)

    def close(self) -> Array:
        shape = tuple(map(self._extent, range(len(self.extents))))
        self.extents = list(shape)
        self.array = Array(self.token.text, shape, common_dtype([p.value for p in self.parts]))
        self.statement()  # a missing component is found here
        return self.array

    def statement(self) -> Statement:
        """Return the one statement that selects among the components."""
        assert self.array is not None
        indices = self._indices()
        axes = list(map(Index, indices, self.array.shape))
        value = self._selection(self.parts, axes, {}, self.array.dtype)
        return Statement(self.array, indices, value)

    def spelt(self, subscripts: Sequence[Subscript]) -> str:
        return f"{self.token.text}[{','.join(map(str, subscripts))}]"

    def _extent(self, axis: int) -> Extent:
        subscripts = [part.subscripts[axis] for part in self.parts]
        least = max((one + 1 for one in subscripts if isinstance(one, int)), default=0)
        if (extent := self.extents[axis]) is None and not least:
            raise ExpressionError(f"no array has the index {subscripts[0]!r}, so it has no extent")
        if least and extent is not None and (isinstance(extent, str) or least > extent):
            raise ExpressionError(
                f"axis {axis} of {self.token} has extent {extent}, and no component {least - 1}"
            )
        return least if extent is None else extent

    def _indices(self) -> Indices:
        """Name each axis as the first component with an index on it does."""
        formulas = (part.value for part in self.parts if not isinstance(part.value, Number))
        taken = {index for formula in formulas for index in used_indices(formula)}
        taken.update(*(part.indices for part in self.parts))
        names: list[str] = []
        for column in zip(*(part.subscripts for part in self.parts), strict=True):
            written = (one for one in column if isinstance(one, str) and one not in names)
            names.append(next(written, None) or unused_name("c", {*taken, *names}))
        return tuple(names)

    def _selection(
        self, parts: list[Component], axes: list[Index], fixed: dict[int, int], dtype: Dtype
    ) -> Formula:
        """Select along one more axis, among the parts that lie at the `fixed` places."""
        places = [fixed.get(axis, index.name) for axis, index in enumerate(axes)]
        if not parts:
            raise ExpressionError(f"the component {self.spelt(places)} is never assigned")
        columns = enumerate(zip(*(part.subscripts for part in parts), strict=True))
        numbered = (k for k, column in columns if all(isinstance(one, int) for one in column))
        if (axis := next((k for k in numbered if k not in fixed), None)) is None:
            if parts[1:]:
                cause = f"the components of {self.spelt(places)} have a number on no common axis"
                raise ExpressionError(cause)
            (part,) = parts
            pairs = zip(part.subscripts, places, strict=True)
            renaming = {old: new for old, new in pairs if isinstance(old, str)}
            value = instantiate(typed(part.value, dtype), renaming, {one.name for one in axes})
            return with_extents(value, {one.name: one.extent for one in axes})
        choices: list[Formula] = []
        for place in range(int(axes[axis].extent)):
            here = [p for p in parts if p.subscripts[axis] == place]
            choices.append(self._selection(here, axes, {**fixed, axis: place}, dtype))
        return Apply("select", (axes[axis], *choices), dtype)
