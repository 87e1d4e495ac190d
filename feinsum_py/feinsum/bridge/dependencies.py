"""Whether instructions can be taken out of their loops, and run in any order."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any

import loopy as lp
from loopy.diagnostic import UnableToDetermineAccessRangeError
from loopy.symbolic import get_access_map
from pymbolic import primitives as p

from feinsum.bridge.boxes import domain_of
from feinsum.bridge.errors import MatchError, refusal
from feinsum.bridge.expressions import VariableAccess, accesses_in, expanded


class DependencyOrder:
    """This is the order that dependencies give to a kernel's instructions, by their ids."""

    def __init__(self, kernel: Any) -> None:
        self._earlier = {one.id: one.depends_on for one in kernel.instructions}
        self._later: defaultdict[str, set[str]] = defaultdict(set)
        for later, earlier in self._earlier.items():
            for one in earlier:
                self._later[one].add(later)

    def before(self, ids: Iterable[str]) -> set[str]:
        return _reachable(self._earlier, ids)

    def after(self, ids: Iterable[str]) -> set[str]:
        return _reachable(self._later, ids)


def _reachable(edges: Mapping[str, Collection[str]], starts: Iterable[str]) -> set[str]:
    reached: set[str] = set()
    waiting = list(starts)
    while waiting:
        fresh = set(edges.get(waiting.pop(), ())) - reached
        reached |= fresh
        waiting += fresh
    return reached


class Footprint:
    """A footprint is what an instruction reads and writes, through its substitution rules too."""

    def __init__(self, kernel: Any, instruction: Any) -> None:
        self.kernel = kernel
        self.instruction = instruction

    @cached_property
    def writes(self) -> list[VariableAccess]:
        if not isinstance(self.instruction, lp.Assignment | lp.CallInstruction | lp.CInstruction):
            return []
        return [accesses_in(expanded(self.kernel, one))[0] for one in self.instruction.assignees]

    @cached_property
    def reads(self) -> list[VariableAccess]:
        one = self.instruction
        if not isinstance(one, lp.MultiAssignmentBase):
            return [VariableAccess(name, ()) for name in one.read_dependency_names()]
        reads = accesses_in(expanded(self.kernel, (one.expression, *one.predicates)))
        return reads + accesses_in(tuple(access.at for access in self.writes))

    @cached_property
    def names(self) -> set[str]:
        return {access.name for access in self.reads + self.writes}

    def conflicts(self, other: "Footprint") -> list[tuple[VariableAccess, VariableAccess]]:
        """Return the pairs of accesses to one storage, ours first, of which at least one writes."""
        pairs = [*product(self.writes, other.writes + other.reads)]
        pairs += product(self.reads, other.writes)
        return [(a, b) for a, b in pairs if self._storage(a.name) == self._storage(b.name)]

    def _storage(self, name: str) -> str:
        return getattr(self.kernel.temporary_variables.get(name), "base_storage", None) or name

    def entries(self, access: VariableAccess, inames: Collection[str]) -> Any:
        """Return the isl map from `inames` to an access's entries, or None if it is not affine."""
        kernel = self.kernel
        try:
            return get_access_map(
                domain_of(kernel, inames).to_set(),
                access.at,
                allowed_constant_names=kernel.get_unwritten_value_args(),
            )
        except UnableToDetermineAccessRangeError:
            return None


def check_independent(kernel: Any, statements: Sequence[Any]) -> None:
    """Each entry of each statement must be computable by itself."""
    order, ids = DependencyOrder(kernel), {one.id for one in statements}
    footprints = [Footprint(kernel, one) for one in statements]
    for number, ours in enumerate(footprints):
        statement, (target,) = ours.instruction, ours.writes
        if earlier := order.before([statement.id]) & ids:
            raise _dependent(statement, min(earlier), "")
        written = ours.entries(target, statement.within_inames)
        if written is None or not written.is_injective():
            raise refusal(statement, f"may write an entry of {target.name!r} more than once")
        for theirs in footprints[number:]:
            for a, b in ours.conflicts(theirs):
                if (theirs is ours and a == b) or _are_disjoint(ours, a, theirs, b):
                    continue
                if theirs is ours:
                    raise refusal(statement, f"reads other entries of {a.name!r}, which it writes")
                raise _dependent(theirs.instruction, statement.id, f" through {a.name!r}")


def _dependent(statement: Any, other: str, cause: str) -> MatchError:
    return refusal(
        statement,
        f"depends on {other!r}{cause}, so they are not rows of one einsum: "
        "take them in turn with insn_match",
    )


def _are_disjoint(ours: Footprint, a: VariableAccess, theirs: Footprint, b: VariableAccess) -> bool:
    if a.name != b.name or len(a.at) != len(b.at):
        return False
    maps = [
        one.entries(access, one.instruction.within_inames | one.instruction.reduction_inames())
        for one, access in ((ours, a), (theirs, b))
    ]
    if any(one is None for one in maps):
        return False
    first, second = (one.range() for one in maps)
    return bool(first.align_params(second.space).is_disjoint(second))


def check_separable(kernel: Any, first: Sequence[Any], second: Sequence[Any]) -> None:
    """Each loop that holds instructions of both groups must be divisible between the two.

    It is if no value passes from one of its iterations to another.
    """
    footprints = [Footprint(kernel, one) for one in second]
    for ours in (Footprint(kernel, one) for one in first):
        for theirs in footprints:
            shared = ours.instruction.within_inames & theirs.instruction.within_inames
            for (a, b), iname in product(ours.conflicts(theirs) if shared else (), sorted(shared)):
                if not stays_in_iteration(a, b, iname) and not is_fenced(ours, theirs):
                    raise refusal(
                        ours.instruction,
                        f"shares {a.name!r} with {theirs.instruction.id!r} across the iterations "
                        f"of {iname!r}, so that loop cannot be divided: give {a.name!r} an axis "
                        "for the loop, or make it a rule with loopy.assignment_to_subst",
                    )


def stays_in_iteration(a: VariableAccess, b: VariableAccess, iname: str) -> bool:
    """Tell whether some axis has the same subscript in both, and that tells the iteration."""

    def tells(subscript: Any) -> bool:
        terms = subscript.children if isinstance(subscript, p.Sum) else (subscript,)
        return [term for term in terms if not p.is_constant(term)] == [p.Variable(iname)]

    return a.name == b.name and any(x == y and tells(x) for x, y in zip(a.at, b.at, strict=False))


def is_fenced(ours: Footprint, theirs: Footprint) -> bool:
    """Tell whether a global barrier outside all loops lies between the two already."""
    order, a, b = DependencyOrder(ours.kernel), [ours.instruction.id], [theirs.instruction.id]
    between = (order.after(a) & order.before(b)) | (order.after(b) & order.before(a))
    return any(
        is_global_barrier(one) and not one.within_inames
        for one in map(ours.kernel.id_to_insn.get, between)
    )


def is_global_barrier(instruction: Any) -> bool:
    is_barrier = isinstance(instruction, lp.BarrierInstruction)
    return is_barrier and instruction.synchronization_kind == "global"
