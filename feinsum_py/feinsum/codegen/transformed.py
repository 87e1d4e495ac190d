"""This turns an einsum's plain kernel, as loopy's transformations left it, into a recipe."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import loopy as lp
from loopy.kernel.data import VectorizeTag
from loopy.schedule import CallKernel, EnterLoop, ReturnFromKernel, get_insn_ids_for_block_at
from loopy.schedule.tools import get_subkernel_arg_info
from pymbolic import primitives as p

from feinsum.codegen.dialects import dialect_of
from feinsum.codegen.emit import Emitted, assemble
from feinsum.codegen.flat_targets import flat_target_for
from feinsum.codegen.geometry import Geometry
from feinsum.codegen.identifiers import identifiers_of
from feinsum.codegen.plain import generate_loopy
from feinsum.device import Device
from feinsum.errors import IllegalScheduleError
from feinsum.expr import BatchedEinsum
from feinsum.expr.program import Computation
from feinsum.recipe import Argument, Code, Launch, Scratch, source_digest


def takes_einsum(expr: Computation) -> bool:
    """Tell whether `expr` is a sum of products whose plain kernel keeps all of its names."""
    if not (isinstance(expr, BatchedEinsum) and expr.semiring.is_ordinary):
        return False
    names = identifiers_of(expr)
    kinds = names.arrays, names.indices, names.size_parameters
    return all(ours == theirs for kind in kinds for ours, theirs in kind.items())


def plain_kernel(expr: BatchedEinsum, device: Device) -> Any:
    return generate_loopy(expr, target=_target(expr, device))


def emit_transformed(t_unit: Any, expr: BatchedEinsum, device: Device) -> Code:
    """Emit a launch for each stretch between global barriers, or raise IllegalScheduleError."""
    t_unit = _unvectorised(t_unit)
    t_unit = lp.linearize(lp.preprocess_program(t_unit.copy(target=_target(expr, device))))
    kernel = t_unit.default_entrypoint
    temporaries = [
        one
        for _, one in sorted(kernel.temporary_variables.items())
        if one.address_space == lp.AddressSpace.GLOBAL and one.initializer is None
    ]
    places = _places(expr, [one.name for one in temporaries])
    if spoilt := sorted(kernel.get_written_variables() & set(expr.arrays)):
        raise IllegalScheduleError(f"it writes to the operand {spoilt[0]}")
    _check_shared_memory(kernel, device)
    emitted = [_emit(one, places, device) for one in _each_launch(t_unit)]
    return assemble(emitted, map(_scratch, temporaries))


def _unvectorised(t_unit: Any) -> Any:
    """loopy cannot load vectors from plain arrays, and CUDA's have no arithmetic."""
    kernel = t_unit.default_entrypoint
    lanes = [name for name in kernel.all_inames() if kernel.iname_tags_of_type(name, VectorizeTag)]
    for name in lanes:
        kernel = lp.tag_inames(lp.untag_inames(kernel, name, VectorizeTag), {name: "ilp"})
    return t_unit.with_kernel(kernel)


def _each_launch(t_unit: Any) -> Iterator[Any]:
    """Give each launch a unit of its own, since a target without host code generates only one."""
    kernel, start = t_unit.default_entrypoint, None
    for place, item in enumerate(kernel.linearization):
        if isinstance(item, CallKernel):
            start = place
        elif isinstance(item, ReturnFromKernel):
            yield t_unit.with_kernel(_part_of(kernel, kernel.linearization[start : place + 1]))
            start = None
        elif isinstance(item, EnterLoop) and start is None:
            raise IllegalScheduleError(f"it has a global barrier within the loop {item.iname}")


def _part_of(kernel: Any, launch: Sequence[Any]) -> Any:
    ids = get_insn_ids_for_block_at(launch, 0)
    instructions = [
        one.copy(depends_on=one.depends_on & ids) for one in kernel.instructions if one.id in ids
    ]
    return kernel.copy(linearization=launch, instructions=instructions)


def _emit(t_unit: Any, places: Mapping[str, Argument], device: Device) -> Emitted:
    kernel = t_unit.default_entrypoint
    geometry = Geometry.of(kernel, t_unit.callables_table)
    if geometry.threads > (most := device.limits.threads_per_block):
        raise IllegalScheduleError(f"it has {geometry.threads} threads, and a block at most {most}")
    passed = get_subkernel_arg_info(kernel, kernel.linearization[0].kernel_name).passed_names
    if unknown := [name for name in passed if name not in places]:
        raise IllegalScheduleError(f"it takes {', '.join(unknown)}, which the einsum does not have")
    source = lp.generate_code_v2(t_unit).device_code() + "\n"
    arguments = tuple(places[name] for name in passed)
    launch = Launch(source_digest(source), geometry.grid, geometry.threads, 0, arguments)
    return Emitted(launch, source)


def _target(expr: BatchedEinsum, device: Device) -> Any:
    summed = (extent for index, extent in expr.extents.items() if index not in expr.output)
    return flat_target_for(device, sorted({n for n in summed if isinstance(n, str)}))


def _places(expr: BatchedEinsum, temporaries: list[str]) -> dict[str, Argument]:
    return {
        **{name: Argument("input", k) for k, name in enumerate(expr.arrays)},
        **{name: Argument("output", k) for k, name in enumerate(identifiers_of(expr).outputs)},
        **{name: Argument("size", k) for k, name in enumerate(expr.size_parameters)},
        **{name: Argument("scratch", k) for k, name in enumerate(temporaries)},
    }


def _scratch(temporary: Any) -> Scratch:
    shape = tuple(n.name if isinstance(n, p.Variable) else n for n in temporary.shape)
    if not all(isinstance(n, int | str) for n in shape):
        raise IllegalScheduleError(
            f"each axis of the global temporary {temporary.name} must be as long as a number "
            f"or a size parameter, but they are {', '.join(map(str, shape))}"
        )
    return Scratch(shape, temporary.dtype.itemsize)


def _check_shared_memory(kernel: Any, device: Device) -> None:
    most = device.limits.shared_bytes_per_block
    if static := dialect_of(device).static_shared_bytes:
        most = min(most, static)
    if (needed := kernel.local_mem_use()) > most:
        raise IllegalScheduleError(f"it needs {needed:,} bytes of local memory, of {most:,}")
