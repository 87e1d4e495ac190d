"""Making room in a kernel for launches that replace some of its instructions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import loopy as lp
from loopy.kernel.data import ConcurrentTag, ForceSequentialTag, HardwareConcurrentTag
from loopy.match import Id, Or

from feinsum.bridge.dependencies import (
    DependencyOrder,
    Footprint,
    check_separable,
    is_fenced,
    is_global_barrier,
)
from feinsum.bridge.errors import refusal
from feinsum.bridge.expressions import names_in


class HostSides(NamedTuple):
    """The sides share out the ids of all of a kernel's instructions."""

    before: set[str]
    matched: set[str]
    after: set[str]


def take_sides(kernel: Any, matched: Collection[str]) -> HostSides:
    """What is free to choose goes before, unless it shares on-chip data with what goes after."""
    order, on_chip = DependencyOrder(kernel), on_chip_temporaries(kernel)
    used = {one.id: Footprint(kernel, one).names & on_chip for one in kernel.instructions}
    after = order.after(matched)
    free = used.keys() - order.before(matched) - set(matched)
    while True:
        held = {name for one in after for name in used[one]}
        if not (drawn := {one for one in free - after if used[one] & held}):
            break
        after |= drawn | order.after(drawn)
    sides = HostSides(used.keys() - after - set(matched), set(matched), after)
    check_separable(kernel, _instructions(kernel, sides.before), _instructions(kernel, after))
    return sides


def _instructions(kernel: Any, ids: Collection[str]) -> list[Any]:
    return [one for one in kernel.instructions if one.id in ids]


def on_chip_temporaries(kernel: Any) -> set[str]:
    """Return the temporaries that may not outlive a launch."""
    return {
        name
        for name, one in kernel.temporary_variables.items()
        if one.address_space != lp.AddressSpace.GLOBAL and one.initializer is None
    }


def make_temporaries_global(kernel: Any, sides: HostSides) -> Any:
    """Make global the temporaries that matched instructions use, or that outlast their launches."""
    order = DependencyOrder(kernel)
    barriers = {one.id for one in kernel.instructions if is_global_barrier(one)}
    fenced_off = order.before(barriers & order.before(sides.matched))
    fenced_off |= order.after(barriers & order.after(sides.matched))
    before, matched, after = (
        {
            name
            for one in _instructions(kernel, ids - fenced_off)
            for name in Footprint(kernel, one).names
        }
        for ids in sides
    )
    moved = on_chip_temporaries(kernel) & (matched | (before & after))
    for instruction in _instructions(kernel, sides.before | sides.after):
        _check_one_copy(kernel, instruction, moved)
    temporaries = {
        name: one.copy(address_space=lp.AddressSpace.GLOBAL) if name in moved else one
        for name, one in kernel.temporary_variables.items()
    }
    return kernel.copy(temporary_variables=temporaries)


def _check_one_copy(kernel: Any, instruction: Any, moved: Collection[str]) -> None:
    """A temporary of which each thread or block has its own cannot become one array."""
    parallel = [i for i in instruction.within_inames if kernel.iname_tags_of_type(i, ConcurrentTag)]
    for name, at in Footprint(kernel, instruction).writes:
        if name in moved and (
            kernel.temporary_variables[name].base_storage or not set(parallel) <= set(names_in(at))
        ):
            raise refusal(
                instruction,
                f"writes {name!r}, which must outlast a launch but cannot move to global memory: "
                "give it an axis for each parallel loop, and storage of its own",
            )


def replace_by_launches(kernel: Any, sides: HostSides, launches: Sequence[Sequence[str]]) -> Any:
    """Drop the matched instructions, and put global barriers around each chain of `launches`."""
    dropped = _instructions(kernel, sides.matched)
    kernel = join_by_barriers(kernel, [sides.before, *launches, sides.after])
    kernel = _divide_loops(kernel, sides)
    for side in (sides.before, sides.after):
        kernel = _waive_barriers(kernel, side)
    return forget_unused(kernel, inames_of(dropped))


def join_by_barriers(kernel: Any, stages: Sequence[Collection[str]]) -> Any:
    """Keep only the instructions of `stages`, with a global barrier from each stage to the next."""
    fresh, kept = kernel.get_instruction_id_generator(), frozenset[str]().union(*stages)
    barriers: list[Any] = []
    waits: dict[str, str] = {}
    for earlier, later in pairwise(filter(None, stages)):
        barrier = lp.BarrierInstruction(
            id=fresh("feinsum_barrier"), depends_on=frozenset(earlier), depends_on_is_final=True
        )
        barriers.append(barrier)
        waits |= dict.fromkeys(later, barrier.id)

    def rewired(one: Any) -> Any:
        added = {waits[one.id]} if one.id in waits else set()
        return one.copy(
            depends_on=(one.depends_on & kept) | added,
            depends_on_is_final=True,  # or loopy may guess anew, now that the writers differ
            no_sync_with=frozenset(pair for pair in one.no_sync_with if pair[0] in kept),
        )

    return kernel.copy(instructions=[*map(rewired, _instructions(kernel, kept)), *barriers])


def _waive_barriers(kernel: Any, ids: Collection[str]) -> Any:
    """Tell loopy that instructions which run on a single thread need no barrier between them.

    Once any launch is parallel, it takes them all to be. A waiver would hide a race if its loops
    were made parallel later, so those whose iterations share entries are tagged as sequential.
    """
    serial = {
        one.id: Footprint(kernel, one)
        for one in _instructions(kernel, ids)
        if not any(kernel.iname_tags_of_type(i, HardwareConcurrentTag) for i in inames_of([one]))
    }
    order, on_chip = DependencyOrder(kernel), on_chip_temporaries(kernel)
    waived: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    sequential: set[str] = set()
    for later, ours in serial.items():
        for theirs in map(serial.__getitem__, order.before([later]) & serial.keys()):
            shared = [(a, b) for a, b in ours.conflicts(theirs) if a.name not in on_chip]
            if shared and not is_fenced(ours, theirs):
                waived[later].add((theirs.instruction.id, "global"))
                if any(a != b for a, b in shared):
                    sequential |= ours.instruction.within_inames | theirs.instruction.within_inames
    instructions = [
        one.copy(no_sync_with=one.no_sync_with | waived[one.id]) for one in kernel.instructions
    ]
    tags = {iname: ForceSequentialTag() for iname in sequential if not kernel.inames[iname].tags}
    return lp.tag_inames(kernel.copy(instructions=instructions), tags)


def inames_of(instructions: Iterable[Any]) -> set[str]:
    return {iname for one in instructions for iname in one.within_inames | one.reduction_inames()}


def _divide_loops(kernel: Any, sides: HostSides) -> Any:
    """loopy enters each loop once, so what comes after the launches gets loops of its own."""
    before, after = (inames_of(_instructions(kernel, ids)) for ids in (sides.before, sides.after))
    shared = [i for i in before & after if not kernel.iname_tags_of_type(i, HardwareConcurrentTag)]
    if not shared:
        return kernel
    fresh = kernel.get_var_name_generator()
    copies = {iname: fresh(iname) for iname in sorted(shared)}
    within = Or(tuple(map(Id, sorted(sides.after))))
    kernel = lp.duplicate_inames(kernel, list(copies), within, list(copies.values()))
    nests = {tuple(copies.get(iname, iname) for iname in nest) for nest in kernel.loop_priority}
    inames = {new: kernel.inames[old].copy(name=new) for old, new in copies.items()}
    return kernel.copy(
        inames={**kernel.inames, **inames}, loop_priority=kernel.loop_priority | nests
    )


def forget_unused(kernel: Any, inames: Collection[str]) -> Any:
    kernel = lp.remove_unused_inames(kernel, inames)
    left = kernel.all_inames()
    nests = (tuple(iname for iname in nest if iname in left) for nest in kernel.loop_priority)
    return kernel.copy(loop_priority=frozenset(nests))
