"""Writing the stages into the kernel, in place of its instructions."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, cast

import loopy as lp
from pymbolic import primitives as p

from feinsum.bridge.expressions import with_entries
from feinsum.bridge.host import Host
from feinsum.bridge.placement import forget_unused, join_by_barriers, on_chip_temporaries
from feinsum.bridge.recognition import Match
from feinsum.bridge.whole.einsums import EinsumRow, as_batch
from feinsum.bridge.whole.loops import KeptLoops, domains_in_use, loops_in
from feinsum.bridge.whole.plain import add_plain_launch
from feinsum.bridge.whole.tasks import BoxStatement, KernelTask, Nest
from feinsum.bridge.whole.variables import Variables
from feinsum.device import Device


def assemble_unit(
    t_unit: Any,
    variables: Variables,
    stages: Sequence[Sequence[KernelTask]],
    device: Device,
    add_einsum: Callable[[Host, Match], None],
) -> Any:
    """Return the translation unit with the new kernel. `add_einsum` gives a batch its schedule."""
    stages = _place_temporaries(stages, variables)
    loops = KeptLoops(variables)
    nests = {k: loops.keep_nests(s) for k, s in enumerate(stages) if isinstance(s[0], Nest)}
    stages = [list(map(loops.keep_reductions, stage)) for stage in stages]
    host = Host(t_unit, loops.kernel(), loops.has_reductions)
    launches: list[Collection[str]] = []
    for number, stage in enumerate(stages):
        known = len(host.launches)
        if number in nests:
            launches.append(nests[number])
        elif isinstance(stage[0], EinsumRow):
            add_einsum(host, as_batch(cast("list[EinsumRow]", stage), variables))
        else:
            add_plain_launch(host, cast("list[BoxStatement]", stage), device)
        launches += host.launches[known:]
    return host.unit_with(_without_unused(join_by_barriers(host.kernel, launches)))


def _place_temporaries(
    stages: Sequence[Sequence[KernelTask]], variables: Variables
) -> list[list[KernelTask]]:
    """Put a temporary in a register if it stays within fused loops, and else in global memory.

    What only one nest uses stays where it is.
    """
    tasks = [task for stage in stages for task in stage]
    numbers = [number for number, stage in enumerate(stages) for _ in stage]
    temporaries, spaces = variables.kernel.temporary_variables, lp.AddressSpace
    users = defaultdict(list)
    for task in tasks:
        for name in task.read_names | task.written_names:
            users[name].append(task)
    for name in sorted(on_chip_temporaries(variables.kernel) & users.keys()):
        (first, *others), temporary = users[name], temporaries[name]
        if others or not isinstance(first, Nest) or (first.independent and temporary.shape):
            variables.declare(temporary.copy(address_space=spaces.GLOBAL))
    for name, positions in variables.definitions(tasks).items():
        if positions[1:] and len({numbers[k] for k in positions}) == 1:
            dtype = temporaries[name].dtype
            variables.declare(lp.TemporaryVariable(name, dtype, (), spaces.PRIVATE))
            for k in positions:
                tasks[k] = _as_scalar(cast("BoxStatement", tasks[k]), name)
    placed = iter(tasks)
    return [[next(placed) for _ in stage] for stage in stages]


def _as_scalar(statement: BoxStatement, name: str) -> BoxStatement:
    instruction = statement.instruction.with_transformed_expressions(
        lambda part: with_entries(part, name, lambda _: p.Variable(name))
    )
    return BoxStatement(instruction, statement.ranges)


def _without_unused(kernel: Any) -> Any:
    kernel = kernel.copy(domains=domains_in_use(kernel))
    used = kernel.get_read_variables() | kernel.get_written_variables() | kernel.all_params()
    temporaries = kernel.temporary_variables
    used |= {temporaries[name].base_storage for name in used & temporaries.keys()}
    kept = {name: one for name, one in temporaries.items() if name in used}
    idle = kernel.all_inames() - loops_in(kernel)
    return forget_unused(kernel.copy(temporary_variables=kept), idle)
