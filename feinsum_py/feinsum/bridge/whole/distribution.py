"""Distributing a kernel's loops, so that each instruction has its own wherever that is right.

Instructions that pass values from one iteration to another stay together. As in Allen and
Kennedy's method, the tasks are the strongly connected components of the dependences.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

import islpy as isl
import loopy as lp
from loopy.kernel.data import ConcurrentTag, InameImplementationTag
from pymbolic import primitives as p
from pytools.graph import compute_sccs, compute_topological_order

from feinsum.bridge.boxes import Range, box_of
from feinsum.bridge.dependencies import (
    DependencyOrder,
    Footprint,
    check_independent,
    stays_in_iteration,
)
from feinsum.bridge.errors import MatchError, refusal
from feinsum.bridge.expressions import VariableAccess, names_in
from feinsum.bridge.placement import inames_of, on_chip_temporaries
from feinsum.bridge.rows import as_statement
from feinsum.bridge.whole.tasks import LOG, BoxStatement, KernelTask, Nest, are_apart, loop_order
from feinsum.bridge.whole.variables import count_iterations, largest_temporary
from feinsum.bridge.widening import refilling_loops, with_loop_axes


def has_parallel_loops(kernel: Any, instructions: Iterable[Any]) -> bool:
    return any(kernel.iname_tags_of_type(i, ConcurrentTag) for i in inames_of(instructions))


def widen_around_reductions(kernel: Any) -> Any:
    """Give a loop's own temporaries an axis for it, if they would tie a reduction to that loop."""
    reducing = [one for one in kernel.instructions if one.reduction_inames()]
    used = {name for one in reducing for name in one.dependency_names()}
    room = largest_temporary(kernel)
    for name in sorted(used & on_chip_temporaries(kernel) - kernel.all_params()):
        writers = map(kernel.id_to_insn.get, kernel.writer_map().get(name, ()))
        with suppress(MatchError):
            loops = {} if has_parallel_loops(kernel, writers) else refilling_loops(kernel, name)
            own = [Range(0, extent) for extent in kernel.temporary_variables[name].shape]
            are_plain = all(isinstance(one.extent, int | p.Variable) for one in loops.values())
            if loops and are_plain and count_iterations([*loops.values(), *own]) <= room:
                kernel = with_loop_axes(kernel, name, loops)
    return kernel


class _Vertex(Footprint):
    """A vertex is an instruction in the graph of dependences."""

    @cached_property
    def inames(self) -> set[str]:
        return inames_of([self.instruction])

    @cached_property
    def bounds(self) -> set[str]:
        """Return the temporaries that hold bounds of its loops."""
        domain = self.kernel.get_inames_domain(frozenset(self.inames))
        return set(domain.get_var_names(isl.dim_type.param)) & set(self.kernel.temporary_variables)

    @cached_property
    def reads(self) -> list[VariableAccess]:
        return super().reads + [VariableAccess(name, ()) for name in sorted(self.bounds)]

    @cached_property
    def box(self) -> dict[str, Range] | MatchError:
        """Return the ranges of its loops, or else why it cannot leave those that it shares."""
        one = self.instruction
        if has_parallel_loops(self.kernel, [one]):
            return refusal(one, "is parallel already")
        if not isinstance(one, lp.Assignment | lp.CallInstruction) or one.sub_array_ref_inames():
            return refusal(one, "is not an assignment")
        try:
            return box_of(self.kernel, one, sorted(self.inames)) if self.inames else {}
        except MatchError as error:
            return error

    def carries(self, other: "_Vertex", iname: str) -> list[str]:
        """Return the variables through which the two may meet in different iterations of a loop."""
        pairs = self.conflicts(other)
        return [
            a.name for a, b in pairs if not (stays_in_iteration(a, b, iname) or are_apart(a, b))
        ]

    def is_tied_to(self, other: "_Vertex") -> bool:
        if isinstance(self.box, MatchError) or isinstance(other.box, MatchError):
            return True
        shared = self.instruction.within_inames & other.instruction.within_inames
        return any(self.carries(other, iname) for iname in shared)


def distribute(kernel: Any) -> list[KernelTask]:
    """Return the tasks in an order in which they may run. Barriers between them are left out."""
    vertices = [_Vertex(kernel, one) for one in kernel.instructions]
    positions = {vertex.instruction.id: k for k, vertex in enumerate(vertices)}
    later: dict[int, set[int]] = {k: set() for k in range(len(vertices))}
    for k, vertex in enumerate(vertices):
        for earlier in vertex.instruction.depends_on:
            later[positions[earlier]].add(k)
    for a, b in _ties(kernel, vertices):
        later[a].add(b)
        later[b].add(a)
    components = {min(one): sorted(one) for one in compute_sccs(later)}
    leaders = {k: first for first, members in components.items() for k in members}
    graph = {
        first: {leaders[successor] for k in members for successor in later[k]} - {first}
        for first, members in components.items()
    }
    groups = [
        [vertices[k] for k in components[first]] for first in compute_topological_order(graph, int)
    ]
    return [_as_task(kernel, group, vertices) for group in groups if any(map(_has_effect, group))]


def _has_effect(vertex: _Vertex) -> bool:
    return not isinstance(vertex.instruction, lp.BarrierInstruction | lp.NoOpInstruction)


def _ties(kernel: Any, vertices: Sequence[_Vertex]) -> Iterator[tuple[int, int]]:
    """Give the pairs of instructions that must stay in one task."""
    in_loop, users = defaultdict(list), defaultdict(list)
    for k, vertex in enumerate(vertices):
        for iname in vertex.inames:
            in_loop[iname].append(k)
        for name in vertex.names:
            users[name].append(k)
    pairs = {pair for members in in_loop.values() for pair in combinations(members, 2)}
    yield from ((a, b) for a, b in pairs if vertices[a].is_tied_to(vertices[b]))
    on_chip, written = on_chip_temporaries(kernel), kernel.get_written_variables()
    aliased = []
    for name, one in kernel.temporary_variables.items():
        is_per_thread = name in on_chip and has_parallel_loops(
            kernel, (vertices[k].instruction for k in users[name])
        )
        is_initialised = one.initializer is not None and name in written
        if one.base_storage:
            aliased += users[name]
        elif is_per_thread or is_initialised or name in kernel.all_params():
            yield from pairwise(users[name])
    yield from pairwise(aliased)
    instructions = enumerate(kernel.instructions)
    yield from pairwise(k for k, one in instructions if one.groups or one.conflicts_with_groups)


def _as_task(kernel: Any, group: Sequence[_Vertex], vertices: Sequence[_Vertex]) -> KernelTask:
    try:
        return _as_statement(kernel, *group)
    except MatchError as error:
        reason = error
    instructions = [vertex.instruction for vertex in group]
    calls = any(one.sub_array_ref_inames() for one in instructions)
    is_parallel = calls or has_parallel_loops(kernel, instructions)
    independent = None if is_parallel else _independent_loop(kernel, group, vertices)
    if is_parallel:
        LOG.info("%s, so it is left as it is", reason)
    elif independent:
        LOG.info("%s, so only its loop over %r is made parallel", reason, independent)
    else:
        LOG.warning("%s, so it runs on one thread", reason)
    reads = [access for vertex in group for access in vertex.reads]
    writes = [access for vertex in group for access in vertex.writes]
    if is_parallel:  # a schedule's last subscript runs on through all of an array
        reads, writes = ([VariableAccess(name, ()) for name, _ in one] for one in (reads, writes))
    return Nest(instructions, reads, writes, is_parallel, independent)


def _as_statement(kernel: Any, vertex: _Vertex, *others: _Vertex) -> BoxStatement:
    one = vertex.instruction
    if isinstance(vertex.box, MatchError):
        raise vertex.box
    if others:
        ids = ", ".join(repr(other.instruction.id) for other in others)
        raise refusal(one, f"cannot be taken apart from {ids}")
    one = as_statement(kernel, one)
    temporaries = (kernel.temporary_variables.get(name) for name in vertex.names)
    if any(temporary and temporary.base_storage for temporary in temporaries):
        raise refusal(one, "uses a temporary that shares its storage")
    if not kernel.get_written_variables().isdisjoint(names_in(vertex.writes[0].at)):
        raise refusal(one, "writes at a place that the kernel computes")
    if any(vertex.carries(vertex, iname) for iname in one.within_inames):
        check_independent(kernel, [one])  # which knows more kinds of subscript, but is slow
    return BoxStatement(one, {iname: vertex.box[iname] for iname in loop_order(one)})


def _independent_loop(
    kernel: Any, group: Sequence[_Vertex], vertices: Sequence[_Vertex]
) -> str | None:
    """Find the longest loop around all of the group whose iterations may run side by side."""
    instructions = [vertex.instruction for vertex in group]
    if not all(isinstance(one, lp.Assignment | lp.CallInstruction) for one in instructions):
        return None
    elsewhere = {name for vertex in vertices if vertex not in group for name in vertex.names}
    private = {name for name in _refilled_scalars(kernel, group) if name not in elsewhere}
    lengths = {}
    for iname in sorted(frozenset.intersection(*(one.within_inames for one in instructions))):
        carried = {name for a in group for b in group for name in a.carries(b, iname)}
        is_free = not kernel.iname_tags_of_type(iname, InameImplementationTag)
        if is_free and carried <= private and iname not in kernel.all_params():
            with suppress(MatchError):
                lengths[iname] = count_iterations(box_of(kernel, instructions[0], [iname]).values())
    return max(lengths, key=lengths.__getitem__, default=None)


def _refilled_scalars(kernel: Any, group: Sequence[_Vertex]) -> Iterator[str]:
    """Give the scalars that each iteration of the loops around the group sets before it uses."""
    order = DependencyOrder(kernel)
    for vertex in group:
        one = vertex.instruction
        for name, _ in vertex.writes:
            temporary = kernel.temporary_variables.get(name)
            users = [x for x in group if name in x.names and x is not vertex]
            later = order.after([one.id])
            if (
                temporary
                and temporary.shape == ()
                and temporary.address_space in (lp.auto, lp.AddressSpace.PRIVATE)
                and not (temporary.base_storage or one.predicates)
                and all(access.name != name for access in vertex.reads)
                and all(user.instruction.id in later or name in user.bounds for user in users)
                and all(one.within_inames <= user.instruction.within_inames for user in users)
            ):
                yield name
