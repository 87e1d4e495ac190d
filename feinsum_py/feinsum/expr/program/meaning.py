"""What the right side of a statement means: from its syntax tree to a typed formula."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from feinsum.errors import DtypeError, ProgramError
from feinsum.expr import limits
from feinsum.expr.dtypes import is_half
from feinsum.expr.program import functions
from feinsum.expr.program.components import Components
from feinsum.expr.program.constants import Number
from feinsum.expr.program.formulas import (
    UNKNOWN,
    Access,
    Constant,
    Formula,
    Gather,
    Index,
    Scalar,
    Size,
    Subscript,
    children,
    free_extents,
    instantiate,
    nodes,
    unused_name,
    with_extents,
)
from feinsum.expr.program.functions import ARITIES, FormulaOrNumber
from feinsum.expr.program.namespace import Namespace
from feinsum.expr.program.parser import REDUCTIONS
from feinsum.expr.program.syntax import (
    CallNode,
    ChainNode,
    DefinitionNode,
    Entry,
    FoldNode,
    Literal,
    Node,
)
from feinsum.expr.program.tokens import Source, Token, counted, did_you_mean
from feinsum.expr.values import Array, Extent, Indices

_CONSTANTS = {"inf": math.inf, "pi": math.pi}
_LARGEST_REPEATED_ARGUMENT = 16
"""In nodes. A compiler finds the repetitions of a smaller one."""


@dataclass(frozen=True)
class _Frame:
    """The local names of a statement, or of one call of a function."""

    source: Source
    arguments: Mapping[str, FormulaOrNumber | Token] = field(default_factory=dict)
    """A token names an array that was passed whole."""
    indices: dict[str, str] = field(default_factory=dict)
    """The name that each written index has in the formula."""


class FormulaBuilder:
    """Builds the formulas of one statement, and learns the extents of its indices from arrays."""

    def __init__(
        self, source: Source, names: Namespace, definitions: Mapping[str, DefinitionNode]
    ) -> None:
        self._frame = self._outermost = _Frame(source)
        self._names = names
        self._definitions = definitions
        self.extents: dict[str, Extent | None] = {}
        """Of every index that has been bound, once an array has told it."""

    def bind(self, tokens: Iterable[Token]) -> Indices:
        """Bring indices into scope. Those within a function take names that no other has."""
        frame, bound = self._frame, []
        for token in tokens:
            if (name := token.text) in frame.indices or name in frame.arguments:
                raise self._error(token, f"index {token} is in use here already")
            if frame is not self._outermost and name in self.extents:
                name = unused_name(name, {*self.extents, *self._names.taken})
            frame.indices[token.text], self.extents[name] = name, None
            bound.append(name)
        return tuple(bound)

    def settled(self, value: Formula, indices: Iterable[str]) -> Formula:
        """Give the values of these indices the extents that are known by now."""
        known = {index: n for index in indices if (n := self.extents[index]) is not None}
        return with_extents(value, known)

    def require(self, value: Formula, tokens: Sequence[Token]) -> Formula:
        """Return `value` settled, which must have each of these indices with an extent."""
        indices = [self._frame.indices[token.text] for token in tokens]
        present = free_extents(value)
        for token, index in zip(tokens, indices, strict=True):
            if self.extents[index] is None or index not in present:
                raise self._error(token, f"no array has the index {token}, so it has no extent")
        return self.settled(value, indices)

    def value(self, node: Node) -> FormulaOrNumber:
        match node:
            case Literal(_, number):
                return number
            case Entry():
                return self._entry(node)
            case FoldNode():
                return self._reduction(node)
            case ChainNode(_, first, links):
                left = self.value(first)
                for sign, function, operand in links:
                    pair = [left, self.value(operand)]
                    left = self._apply(sign, function, pair[::-1] if sign.text[0] == ">" else pair)
                return left
        return self._call(node)

    def destination(self, entry: Entry, array: Array) -> Gather:
        """Return the entries that the left side of a `+=` stands for."""
        self._check_rank(entry, str(array), len(array.shape))
        positions = [self._position(one) for one in entry.subscripts]
        return Gather(array, self._on_axes(entry, positions, array.shape, str(array)))

    def _reduction(self, node: FoldNode) -> Formula:
        indices = self.bind(node.indices)
        with self._frame.source.blaming(node.token):
            body = self.require(functions.as_formula(self.value(node.body)), node.indices)
            for token in node.indices:
                del self._frame.indices[token.text]
            return functions.reduction_of(node.reduction, indices, body)

    def _call(self, node: CallNode) -> FormulaOrNumber:
        name = node.token
        if definition := self._definitions.get(name.text):
            return self._expansion(node, definition)
        if name.kind == "name" and name.text not in ARITIES:
            if name.text in self._names:
                raise self._error(name, f"{name} is an array: its subscripts go in square brackets")
            known = ", ".join([*self._definitions, *REDUCTIONS, *ARITIES])
            raise self._error(name, f"there is no function {name}: choose from {known}")
        return self._apply(name, node.function, [self.value(one) for one in node.arguments])

    def _apply(self, token: Token, function: str, values: list[FormulaOrNumber]) -> FormulaOrNumber:
        with self._frame.source.blaming(token):
            if token.text in "&|~" and any(functions.as_formula(x).dtype != bool for x in values):
                raise DtypeError(f"{token} takes bools, such as comparisons")
            result = functions.apply(function, *values)
            return result if isinstance(result, Number) else check_size(result)

    def _expansion(self, call: CallNode, definition: DefinitionNode) -> FormulaOrNumber:
        arguments = {
            name: self._argument(node, f"{call.function}_{name}", definition.size[name])
            for name, node in zip(definition.parameters, call.arguments, strict=True)
        }
        caller = self._frame
        self._frame = _Frame(caller.source.within(call.token), arguments)
        value = self.value(definition.body)
        self._frame = caller
        return value

    def _argument(self, node: Node, stem: str, uses: int) -> FormulaOrNumber | Token:
        if isinstance(node, Entry) and not node.subscripts:
            passed = self._frame.arguments.get(node.token.text, node.token)
            if isinstance(passed, Token) and self._is_whole_array(passed, node.token):
                return passed
        value = self.value(node)
        if isinstance(value, Number) or uses < 2 or not _is_worth_a_name(value):
            return value
        indices = tuple(index for index in self.extents if index in free_extents(value))
        if any(self.extents[index] is None for index in indices):
            return value
        with self._frame.source.blaming(node.token):
            return self._names.hide(stem, indices, self.settled(value, indices))

    def _is_whole_array(self, passed: Token, written: Token) -> bool:
        is_value = written.text in self._frame.indices or written.text in self._names.sizes
        return passed is not written or (self._names.has_axes(written.text) and not is_value)

    def _entry(self, entry: Entry) -> FormulaOrNumber:
        token, names = entry.token, self._names
        name = self._frame.arguments.get(token.text, token)
        if not isinstance(name, Token):
            if entry.subscripts:
                raise self._error(token, f"{token} was given a value, so it takes no subscripts")
            return name
        is_array = name is not token or (name.text in names and not names.has_axes(name.text))
        if not (entry.subscripts or is_array):
            if token.text in _CONSTANTS and token.text not in names:
                return _CONSTANTS[token.text]
            if token.text in self._frame.indices:
                return Index(self._frame.indices[token.text], UNKNOWN)
            if token.text in names.sizes:
                return Size(token.text)
        if name.text not in names:
            hint = did_you_mean(name.text, [*names.declared, *names.assigned])
            raise self._error(token, f"{name} is neither among the arrays nor assigned above{hint}")
        found = names.look_up(name)
        if isinstance(found, Components):
            return self._component(entry, found)
        self._check_rank(entry, str(found), len(found.shape))
        if not found.shape and names.is_input(name.text):
            return Scalar(found)
        return self._read(entry, found, [self._position(one) for one in entry.subscripts])

    def _read(self, entry: Entry, array: Array, positions: Sequence[Formula]) -> Formula:
        return _entry_of(array, self._on_axes(entry, positions, array.shape, str(array)))

    def _component(self, entry: Entry, owner: Components) -> FormulaOrNumber:
        """Read one component directly where the subscripts allow it, and else the whole array."""
        self._check_rank(entry, str(owner.token), len(owner.extents))
        positions = [self._position(one) for one in entry.subscripts]
        subscripts = list(map(_subscript, positions))
        if part := next((one for one in owner.parts if one.holds(subscripts)), None):
            placed = self._on_axes(entry, positions, owner.extents, str(owner.token))
            at = dict(zip(part.subscripts, placed, strict=True))
            value = part.value
            varying = tuple(i for i in part.indices if not isinstance(at[i], Constant))
            if not isinstance(value, Number) and _stands_alone(value, varying):
                if not isinstance(value, Access):
                    value = self._names.name_component(owner, part, value)
                own = (at[s] if isinstance(s, str) else _number(s) for s in value.subscripts)
                read = _entry_of(value.array, tuple(own))
                return functions.converted(read, (owner.array or read).dtype)
            renaming = {i: s for i in part.indices if (s := _subscript(at[i])) is not None}
            if owner.array is None and len(renaming) == len(part.indices):
                return self._broadcast(value, renaming)
        elif owner.array is None and all(
            isinstance(subscripts[axis], int)
            for one in owner.parts
            for axis, place in enumerate(one.subscripts)
            if isinstance(place, int)
        ):
            raise self._error(entry.token, f"this component of {owner.token} is not assigned above")
        return self._read(entry, self._names.whole(owner), positions)

    def _broadcast(self, value: FormulaOrNumber, at: Mapping[str, Subscript]) -> FormulaOrNumber:
        """Return `value` at other subscripts, as a formula that has every index among them."""
        if not isinstance(value, Number):
            value = instantiate(value, at, self.extents)
        present = {} if isinstance(value, Number) else free_extents(value)
        for index in at.values():
            if isinstance(index, str) and index not in present:
                always = functions.apply("less_equal", 0, Index(index, UNKNOWN))
                value = functions.apply("where", always, value, False)
        return value

    def _check_rank(self, entry: Entry, array: str, rank: int) -> None:
        if len(entry.subscripts) != rank:
            cause = f"{array} takes {counted(rank, 'subscript')}, not {len(entry.subscripts)}"
            raise self._error(entry.token, cause)

    def _position(self, node: Node) -> Formula:
        token, frame = node.token, self._frame
        if isinstance(node, Entry) and not node.subscripts and token.text not in frame.arguments:
            if token.text in frame.indices:
                return Index(frame.indices[token.text], UNKNOWN)
            cause = f"index {token} is neither on the left nor reduced over"
            if token.text in self._names and not self._names.has_axes(token.text):
                cause += "; a scalar is no subscript, but an entry of an array with axes is"
            raise self._error(token, cause)
        value = self.value(node)
        if type(value) is int and value >= 0:
            return _number(value)
        if isinstance(value, Index):
            return value
        if not isinstance(value, Access | Gather):
            kinds = "an index, a whole number from 0 up or an entry of an integer input"
            raise self._error(token, f"a subscript is {kinds}, and {token} is not")
        if not self._names.is_input(name := value.array.name):
            what = "is added to" if name in self._names.additions else "is computed"
            raise self._error(token, f"{token} {what}, but an index array must be an input")
        if value.dtype.kind not in "iu":
            cause = f"an index array must be declared with an integer dtype, unlike {value.array}"
            raise frame.source.error(token, DtypeError(cause))
        return value

    def _on_axes(
        self, entry: Entry, positions: Sequence[Formula], shape: Sequence[Extent | None], array: str
    ) -> tuple[Formula, ...]:
        """Check each position against its axis, from which an index takes its extent."""
        placed = list(positions)
        for axis, (position, extent) in enumerate(zip(positions, shape, strict=True)):
            token, subscript = entry.subscripts[axis].token, _subscript(position)
            if extent is None or subscript is None:
                continue
            if isinstance(subscript, str):
                if (known := self.extents[subscript]) not in (None, extent):
                    cause = f"index {token} has extent {known}, but {extent} in {array}"
                    raise self._error(token, cause)
                self.extents[subscript], placed[axis] = extent, Index(subscript, extent)
            elif isinstance(extent, str):
                cause = f"a number needs an axis of fixed length, not {extent} in {array}"
                raise self._error(token, cause)
            elif subscript >= extent:
                raise self._error(token, f"{subscript} is past the end of this axis of {array}")
        return tuple(placed)

    def _error(self, token: Token, cause: str) -> ProgramError:
        return self._frame.source.error(token, cause)


def check_size(formula: Formula) -> Formula:
    """Refuse a formula past the limits. Operators nest without brackets too, as in a / b / c."""
    layer, depth = [formula], 0
    while layer := [child for node in layer for child in children(node)]:
        limits.check_limit(depth := depth + 1, limits.MAX_NESTING, "levels of nesting in a formula")
        limits.check_limit(len(layer), limits.MAX_TERMS, "terms in a formula")
    return formula


def _number(place: int) -> Constant:
    return Constant(place, Index.dtype)


def _subscript(position: Formula) -> Subscript | None:
    """Return None for a position that is read from an index array."""
    if isinstance(position, Constant):
        return int(position.value.real)
    return position.name if isinstance(position, Index) else None


def _entry_of(array: Array, positions: tuple[Formula, ...]) -> Formula:
    subscripts = tuple(one for one in map(_subscript, positions) if one is not None)
    is_direct = len(subscripts) == len(positions)
    return Access(array, subscripts) if is_direct else Gather(array, positions)


def _stands_alone(value: Formula, indices: Indices) -> bool:
    """Whether it has a shape and a dtype of its own, as an array with all of `indices`."""
    extents = free_extents(value)
    has_shape = UNKNOWN not in extents.values() and extents.keys() >= set(indices)
    return has_shape and not functions.is_weak(value)


def _is_worth_a_name(value: Formula) -> bool:
    """A name would round a 16-bit value, and give a weak one a dtype."""
    if isinstance(value, Gather) or is_half(value.dtype) or functions.is_weak(value):
        return False
    return sum(1 for _ in nodes(value)) > _LARGEST_REPEATED_ARGUMENT
