"""The arrays that a program's names stand for, and the statements that have been read so far."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from feinsum.expr import limits
from feinsum.expr.program.components import Component, Components
from feinsum.expr.program.formulas import Access, Formula, Statement, free_extents, unused_name
from feinsum.expr.program.syntax import Assignment
from feinsum.expr.program.tokens import Source, Token
from feinsum.expr.values import Array, Indices


class Namespace:
    def __init__(
        self,
        source: Source,
        declared: Mapping[str, Array],
        assignments: Sequence[Assignment],
        words: Iterable[str],
    ) -> None:
        """`words` are all the names in the text, which no hidden statement may take."""
        self._source = source
        self.declared = declared
        self.sizes = {n for one in declared.values() for n in one.shape if isinstance(n, str)}
        self.additions = Counter(one.target.token.text for one in assignments if one.adds)
        """This counts how many additions to each accumulator are still to come."""
        self.assigned: dict[str, Array | Components] = {}
        self.read: set[str] = set()
        self.taken = {*words, *declared, *self.sizes}
        self._statements: list[Statement | Components] = []

    def __contains__(self, name: str) -> bool:
        return name in self.declared or name in self.assigned

    def is_input(self, name: str) -> bool:
        return name in self.declared and name not in self.additions

    def has_axes(self, name: str) -> bool:
        found = self.declared.get(name) or self.assigned.get(name)
        return isinstance(found, Components) or bool(found and found.shape)

    def look_up(self, token: Token) -> Array | Components:
        """Return what a formula reads under this name."""
        if self.additions.get(token.text):
            cause = f"{token} is still being added to: read it below its last '+='"
            raise self._source.error(token, cause)
        self.read.add(token.text)
        return self.declared.get(token.text) or self.assigned[token.text]

    def whole(self, found: Array | Components) -> Array:
        """Return an array as a whole, after which it takes no more components."""
        if isinstance(found, Array):
            return found
        if found.array is not None:
            return found.array
        self._statements.append(found)
        with self._source.blaming(found.token):
            return found.close()

    def append(self, statement: Statement) -> None:
        self._statements.append(_checked(statement))
        limits.check_limit(len(self._statements), limits.MAX_STATEMENTS, "statements in a program")

    def hide(self, stem: str, indices: Indices, value: Formula) -> Access:
        """Give a value a statement of its own, so that it is computed once."""
        self.taken.add(name := unused_name(stem, self.taken))
        self.append(statement := Statement.defining(name, indices, value))
        return statement.access

    def name_component(self, owner: Components, part: Component, value: Formula) -> Access:
        """Let the whole array and the readers of one component share its `value`."""
        places = (str(one) for one in part.subscripts if isinstance(one, int))
        indices = tuple(index for index in part.indices if index in free_extents(value))
        part.value = access = self.hide("_".join([owner.token.text, *places]), indices, value)
        if owner.array is not None:
            self._statements.insert(self._statements.index(owner), self._statements.pop())
        return access

    def statements(self) -> list[Statement]:
        """Close every array, and return all statements."""
        for found in self.assigned.values():
            self.whole(found)
        return [
            self._joined(one) if isinstance(one, Components) else one for one in self._statements
        ]

    def _joined(self, components: Components) -> Statement:
        with self._source.blaming(components.token):
            return _checked(components.statement())


def _checked(statement: Statement) -> Statement:
    limits.check_limit(len(statement.reads), limits.MAX_READS, "arrays in a statement")
    return statement
