"""Spaces that join the code of smaller problems, each of which has records of its own."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from feinsum.canonical import CanonicalForm
from feinsum.expr import Sizes
from feinsum.plan import Work, count_work
from feinsum.spaces.space import Space


@dataclass(frozen=True)
class Subproblem:
    form: CanonicalForm
    sizes: Sizes
    """In the names of `form`."""
    is_tunable: bool

    @property
    def identity(self) -> tuple[object, ...]:
        return self.form.key, *self.sizes.values()

    @cached_property
    def work(self) -> Work:
        return count_work(self.form.expr, self.sizes)


class ComposedSpace(Space):
    """A point means other code once its subproblems are tuned."""

    is_small = True

    @abstractmethod
    def decompositions(self) -> Sequence[Sequence[Subproblem]]:
        """The ways to split the problem, most promising first."""

    @abstractmethod
    def spaces_of(self, subproblem: Subproblem) -> list[Space]: ...

    def looked_up(self) -> list[Subproblem]:
        """Those whose records may be asked for."""
        return [one for parts in self.decompositions() for one in parts if one.is_tunable]
