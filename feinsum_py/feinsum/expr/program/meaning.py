"""What the right side of a statement means: from its syntax tree to a typed formula."""

import math
from collections.abc import Mapping, Sequence

from feinsum.errors import DtypeError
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
)
from feinsum.expr.program.functions import ARITIES, FormulaOrNumber
from feinsum.expr.program.namespace import Namespace
from feinsum.expr.program.parser import REDUCTIONS
from feinsum.expr.program.scope import Scope, entry_of, fixed_position, subscript_of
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
from feinsum.expr.values import Array, Indices

_CONSTANTS = {"inf": math.inf, "pi": math.pi}
_LARGEST_REPEATED_ARGUMENT = 16
"""In nodes. A compiler finds the repetitions of a smaller one."""


class FormulaBuilder:
    """Builds the formulas of one statement."""

    def __init__(
        self, source: Source, names: Namespace, definitions: Mapping[str, DefinitionNode]
    ) -> None:
        self.scope = Scope(source, names.taken)
        self._names = names
        self._definitions = definitions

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
        return Gather(array, self.scope.on_axes(entry, positions, array.shape, str(array)))

    def _reduction(self, node: FoldNode) -> Formula:
        indices = self.scope.bind(node.indices)
        with self.scope.blaming(node.token):
            body = self.scope.require(functions.as_formula(self.value(node.body)), node.indices)
            for token in node.indices:
                del self.scope.frame.indices[token.text]
            return functions.reduction_of(node.reduction, indices, body)

    def _call(self, node: CallNode) -> FormulaOrNumber:
        name = node.token
        if definition := self._definitions.get(name.text):
            return self._expansion(node, definition)
        if name.kind == "name" and name.text not in ARITIES:
            if name.text in self._names:
                raise self.scope.error(
                    name, f"{name} is an array: its subscripts go in square brackets"
                )
            known = ", ".join([*self._definitions, *REDUCTIONS, *ARITIES])
            raise self.scope.error(name, f"there is no function {name}: choose from {known}")
        return self._apply(name, node.function, [self.value(one) for one in node.arguments])

    def _apply(self, token: Token, function: str, values: list[FormulaOrNumber]) -> FormulaOrNumber:
        with self.scope.blaming(token):
            if token.text in "&|~" and any(functions.as_formula(x).dtype != bool for x in values):
                raise DtypeError(f"{token} takes bools, such as comparisons")
            result = functions.apply(function, *values)
            return result if isinstance(result, Number) else check_size(result)

    def _expansion(self, call: CallNode, definition: DefinitionNode) -> FormulaOrNumber:
        arguments = {
            name: self._argument(node, f"{call.function}_{name}", definition.size[name])
            for name, node in zip(definition.parameters, call.arguments, strict=True)
        }
        with self.scope.calling(call.token, arguments):
            return self.value(definition.body)

    def _argument(self, node: Node, stem: str, uses: int) -> FormulaOrNumber | Token:
        if isinstance(node, Entry) and not node.subscripts:
            passed = self.scope.frame.arguments.get(node.token.text, node.token)
            if isinstance(passed, Token) and self._is_whole_array(passed, node.token):
                return passed
        value = self.value(node)
        if isinstance(value, Number) or uses < 2 or not _is_worth_a_name(value):
            return value
        indices = tuple(index for index in self.scope.extents if index in free_extents(value))
        if any(self.scope.extents[index] is None for index in indices):
            return value
        with self.scope.blaming(node.token):
            return self._names.hide(stem, indices, self.scope.settled(value, indices))

    def _is_whole_array(self, passed: Token, written: Token) -> bool:
        is_value = written.text in self.scope.frame.indices or written.text in self._names.sizes
        return passed is not written or (self._names.has_axes(written.text) and not is_value)

    def _entry(self, entry: Entry) -> FormulaOrNumber:
        token, names = entry.token, self._names
        name = self.scope.frame.arguments.get(token.text, token)
        if not isinstance(name, Token):
            if entry.subscripts:
                raise self.scope.error(
                    token, f"{token} was given a value, so it takes no subscripts"
                )
            return name
        is_array = name is not token or (name.text in names and not names.has_axes(name.text))
        if not (entry.subscripts or is_array):
            if token.text in _CONSTANTS and token.text not in names:
                return _CONSTANTS[token.text]
            if token.text in self.scope.frame.indices:
                return Index(self.scope.frame.indices[token.text], UNKNOWN)
            if token.text in names.sizes:
                return Size(token.text)
        if name.text not in names:
            hint = did_you_mean(name.text, [*names.declared, *names.assigned])
            raise self.scope.error(
                token, f"{name} is neither among the arrays nor assigned above{hint}"
            )
        found = names.look_up(name)
        if isinstance(found, Components):
            return self._component(entry, found)
        self._check_rank(entry, str(found), len(found.shape))
        if not found.shape and names.is_input(name.text):
            return Scalar(found)
        return self._read(entry, found, [self._position(one) for one in entry.subscripts])

    def _read(self, entry: Entry, array: Array, positions: Sequence[Formula]) -> Formula:
        return entry_of(array, self.scope.on_axes(entry, positions, array.shape, str(array)))

    def _component(self, entry: Entry, owner: Components) -> FormulaOrNumber:
        """Read one component directly where the subscripts allow it, and else the whole array."""
        self._check_rank(entry, str(owner.token), len(owner.extents))
        positions = [self._position(one) for one in entry.subscripts]
        subscripts = list(map(subscript_of, positions))
        if part := next((one for one in owner.parts if one.holds(subscripts)), None):
            placed = self.scope.on_axes(entry, positions, owner.extents, str(owner.token))
            at = dict(zip(part.subscripts, placed, strict=True))
            value = part.value
            varying = tuple(i for i in part.indices if not isinstance(at[i], Constant))
            if not isinstance(value, Number) and _stands_alone(value, varying):
                if not isinstance(value, Access):
                    value = self._names.name_component(owner, part, value)
                own = (at[s] if isinstance(s, str) else fixed_position(s) for s in value.subscripts)
                read = entry_of(value.array, tuple(own))
                return functions.converted(read, (owner.array or read).dtype)
            renaming = {i: s for i in part.indices if (s := subscript_of(at[i])) is not None}
            if owner.array is None and len(renaming) == len(part.indices):
                return self._broadcast(value, renaming)
        elif owner.array is None and all(
            isinstance(subscripts[axis], int)
            for one in owner.parts
            for axis, place in enumerate(one.subscripts)
            if isinstance(place, int)
        ):
            raise self.scope.error(
                entry.token, f"this component of {owner.token} is not assigned above"
            )
        return self._read(entry, self._names.whole(owner), positions)

    def _broadcast(self, value: FormulaOrNumber, at: Mapping[str, Subscript]) -> FormulaOrNumber:
        """Return `value` at other subscripts, as a formula that has every index among them."""
        if not isinstance(value, Number):
            value = instantiate(value, at, self.scope.extents)
        present = {} if isinstance(value, Number) else free_extents(value)
        for index in at.values():
            if isinstance(index, str) and index not in present:
                always = functions.apply("less_equal", 0, Index(index, UNKNOWN))
                value = functions.apply("where", always, value, False)
        return value

    def _check_rank(self, entry: Entry, array: str, rank: int) -> None:
        if len(entry.subscripts) != rank:
            cause = f"{array} takes {counted(rank, 'subscript')}, not {len(entry.subscripts)}"
            raise self.scope.error(entry.token, cause)

    def _position(self, node: Node) -> Formula:
        token, frame = node.token, self.scope.frame
        if isinstance(node, Entry) and not node.subscripts and token.text not in frame.arguments:
            if token.text in frame.indices:
                return Index(frame.indices[token.text], UNKNOWN)
            cause = f"index {token} is neither on the left nor reduced over"
            if token.text in self._names and not self._names.has_axes(token.text):
                cause += "; a scalar is no subscript, but an entry of an array with axes is"
            raise self.scope.error(token, cause)
        value = self.value(node)
        if type(value) is int and value >= 0:
            return fixed_position(value)
        if isinstance(value, Index):
            return value
        if not isinstance(value, Access | Gather):
            kinds = "an index, a whole number from 0 up or an entry of an integer input"
            raise self.scope.error(token, f"a subscript is {kinds}, and {token} is not")
        if not self._names.is_input(name := value.array.name):
            what = "is added to" if name in self._names.additions else "is computed"
            raise self.scope.error(token, f"{token} {what}, but an index array must be an input")
        if value.dtype.kind not in "iu":
            cause = f"an index array must be declared with an integer dtype, unlike {value.array}"
            raise self.scope.error(token, DtypeError(cause))
        return value


def check_size(formula: Formula) -> Formula:
    """Refuse a formula past the limits. Operators nest without brackets too, as in a / b / c."""
    layer, depth = [formula], 0
    while layer := [child for node in layer for child in children(node)]:
        limits.check_limit(depth := depth + 1, limits.MAX_NESTING, "levels of nesting in a formula")
        limits.check_limit(len(layer), limits.MAX_TERMS, "terms in a formula")
    return formula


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
