"""The results that one kernel may store in the memory of an input.

Every family must then load an entry before it stores it, and store it only once.
"""

from collections.abc import Iterator

from feinsum.expr import Array
from feinsum.expr.program import Program, Statement
from feinsum.expr.program.formulas import accesses


def in_place_pairs(program: Program) -> tuple[tuple[int, int], ...]:
    """List the positions of a result and of an input that may be the very same memory."""
    updates = updated_inputs(program)
    return tuple(
        (program.results.index(updates[array]), position)
        for position, array in enumerate(program.arrays.values())
        if array in updates
    )


def updated_inputs(program: Program) -> dict[Array, Array]:
    """Find the inputs that flow into just one result of their own type, entry by entry."""
    inputs = (array for array in program.arrays.values() if array not in program.index_arrays)
    found = {array: _only_result(array, program) for array in inputs}
    return {array: one for array, one in found.items() if one and one.dtype == array.dtype}


def unrepeatable(program: Program) -> set[Array]:
    """Find the targets that are wrong if stored twice: additions, and all after an update."""
    found = set(updated_inputs(program).values())
    for statement in program.statements:
        if statement.into or not found.isdisjoint(statement.reads):
            found.add(statement.target)
    return found


def like_sources(program: Program) -> Iterator[tuple[int, int]]:
    """Pair each result, but for accumulators, with the inputs of its type that it depends on."""
    inputs = list(program.arrays.values())
    sources = {array: {position} for position, array in enumerate(inputs)}
    for statement in program.statements:
        reads = (sources[array] for array in statement.reads)
        sources[statement.result] = sources.get(statement.result, set()).union(*reads)
    for row, result in enumerate(program.results):
        if result not in program.accumulators:
            for position in sorted(sources[result]):
                if (inputs[position].shape, inputs[position].dtype) == (result.shape, result.dtype):
                    yield row, position


def _only_result(array: Array, program: Program) -> Array | None:
    reached, results = [array], list[Array]()
    for source in reached:
        for reader in program.readers[source]:
            if not _reads_own_entry(reader, source):
                return None
            found = results if reader.target in program.stored else reached
            if reader.target not in found:
                found.append(reader.target)
    return results[0] if len(results) == 1 else None


def _reads_own_entry(reader: Statement, array: Array) -> bool:
    if reader.einsum or reader.into or array in reader.gathered:
        return False
    reads = (access for access in accesses(reader.value) if access.array == array)
    return all(access.subscripts == reader.indices for access in reads)
