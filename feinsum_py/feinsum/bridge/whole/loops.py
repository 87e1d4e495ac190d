"""The loops that survive: those of nests, and those of reductions that get no schedule.

loopy enters each loop once, so a task gets copies of the inames that another has taken.
"""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import islpy as isl
import loopy as lp
from pymbolic import primitives as p

from feinsum.bridge.boxes import domain_of
from feinsum.bridge.expressions import with_values
from feinsum.bridge.placement import inames_of
from feinsum.bridge.whole.tasks import BoxStatement, KernelTask, Nest
from feinsum.bridge.whole.variables import Variables

_THREADS = 64
"""The blocks of a nest's independent loop have this many threads."""


def loops_in(kernel: Any) -> set[str]:
    swept = (one.sub_array_ref_inames() for one in kernel.instructions)
    return inames_of(kernel.instructions).union(*swept)


def domains_in_use(kernel: Any) -> list[Any]:
    used = loops_in(kernel)
    pairs = ((one, one.get_var_names(isl.dim_type.set)) for one in kernel.domains)
    return [domain for domain, inames in pairs if used.intersection(inames) or not inames]


class KeptLoops:
    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self._taken: set[str] = set()
        self._copies: list[Mapping[str, str]] = []
        self._instructions: list[Any] = []
        self._independent: list[str] = []
        self.has_reductions = False

    def keep_nests(self, nests: Sequence[KernelTask]) -> list[str]:
        """Keep nests that share a launch and run in turn, and return their instructions' ids."""
        ids: list[str] = []
        for nest in cast("Sequence[Nest]", nests):
            names, earlier = self._take(inames_of(nest.instructions)), frozenset(ids)
            own = frozenset(one.id for one in nest.instructions)
            self._instructions += [
                _renamed(one, names).copy(depends_on=one.depends_on & own | earlier)
                for one in nest.instructions
            ]
            self.has_reductions |= any(one.reduction_inames() for one in nest.instructions)
            if nest.independent:
                self._independent.append(names.get(nest.independent, nest.independent))
            ids += sorted(own)
        return ids

    def keep_reductions(self, task: KernelTask) -> KernelTask:
        """Give a statement's reductions inames that nothing else has, not even as loops."""
        if type(task) is not BoxStatement or not task.reduces:
            return task
        self.has_reductions = True
        self._taken |= (inames := task.instruction.reduction_inames())
        return BoxStatement(_renamed(task.instruction, self._take(inames)), task.ranges)

    def _take(self, inames: set[str]) -> Mapping[str, str]:
        copies = {
            iname: self._variables.fresh_name(iname) for iname in sorted(inames & self._taken)
        }
        self._taken |= inames
        self._copies.append(copies)
        return copies

    def kernel(self) -> Any:
        """Return the kernel with the nests' instructions alone."""
        kernel, original = self._variables.kernel, self._variables.original
        pairs = [pair for copies in self._copies for pair in copies.items()]
        domains = [
            domain_of(original, [old]).set_dim_name(isl.dim_type.set, 0, new) for old, new in pairs
        ]
        inames = {new: kernel.inames[old].copy(name=new) for old, new in pairs}
        orders = [
            [copies.get(iname, iname) for iname in order]
            for copies in self._copies
            for order in kernel.loop_priority
        ]
        priorities = (tuple(i for i in order if i not in self._independent) for order in orders)
        kernel = kernel.copy(
            instructions=self._instructions,
            domains=[*kernel.domains, *domains],
            inames={**kernel.inames, **inames},
            loop_priority=frozenset(priorities),
        )
        for iname in self._independent:
            kernel = lp.split_iname(kernel, iname, _THREADS, outer_tag="g.0", inner_tag="l.0")
        return kernel


def _renamed(instruction: Any, names: Mapping[str, str]) -> Any:
    if not names:
        return instruction
    new = list(map(p.Variable, names.values()))
    renamed = instruction.with_transformed_expressions(lambda part: with_values(part, names, new))
    return renamed.copy(within_inames=frozenset(names.get(i, i) for i in renamed.within_inames))
