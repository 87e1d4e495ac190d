"""The dtypes that loopy infers in a user's kernel."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import loopy as lp
from pymbolic import primitives as p

from feinsum.bridge.expressions import accesses_in, expanded, names_in
from feinsum.codegen.indexing import Expression
from feinsum.expr import Dtype


def infer_dtypes(
    t_unit: Any, kernel: Any, expressions: Iterable[Expression]
) -> dict[Expression, Dtype | None]:
    """Return each expression's dtype, or None where that depends on an argument without one.

    loopy infers dtypes only for variables, so each is assigned to a temporary of a trial kernel.
    """
    fresh, fresh_id = kernel.get_var_name_generator(), kernel.get_instruction_id_generator()
    found: dict[Expression, Dtype | None] = dict.fromkeys(expressions)
    probes = {one: fresh("probe") for one in found if not untyped_inputs(kernel, one)}
    instructions = [
        instruction
        for instruction in kernel.instructions
        if any(dtype_of(kernel, name) is None for name in instruction.assignee_var_names())
    ]
    instructions += [
        lp.Assignment(p.Variable(name), expression, id=fresh_id("probe"))
        for expression, name in probes.items()
    ]
    temporaries = {name: lp.TemporaryVariable(name, shape=()) for name in probes.values()}
    trial = kernel.copy(
        instructions=instructions, temporary_variables={**kernel.temporary_variables, **temporaries}
    )
    typed = lp.infer_unknown_types(t_unit.with_kernel(trial).with_entrypoints(kernel.name))
    return found | {one: dtype_of(typed[kernel.name], name) for one, name in probes.items()}


def dtype_of(kernel: Any, name: str) -> Dtype | None:
    return getattr(kernel.get_var_descriptor(name).dtype, "numpy_dtype", None)


def untyped_inputs(kernel: Any, expression: Expression) -> list[str]:
    """Return the arguments that decide the dtype of `expression`, and get their own only in a call.

    loopy would infer a dtype from the others alone. A size parameter has that of the indices.
    """
    variables = {*kernel.arg_dict, *kernel.temporary_variables} - kernel.all_params()
    untyped: dict[str, None] = {}
    waiting = [expression]
    while waiting:
        whole = expanded(kernel, waiting.pop())
        subscripts = names_in(tuple(access.at for access in accesses_in(whole)))
        for name in names_in(whole):
            is_new = name in variables and name not in subscripts and name not in untyped
            if is_new and dtype_of(kernel, name) is None:
                untyped[name] = None
                writers = map(kernel.id_to_insn.get, sorted(kernel.writer_map().get(name, ())))
                waiting += [one.expression for one in writers if hasattr(one, "expression")]
    return [name for name in untyped if getattr(kernel.arg_dict.get(name), "is_input", False)]


def with_written_dtypes(t_unit: Any, kernel: Any, names: Set[str]) -> Any:
    """Give those of `names` that are written the dtypes that loopy infers from their writers."""
    untyped = [n for n in names & kernel.get_written_variables() if dtype_of(kernel, n) is None]
    inferred = infer_dtypes(t_unit, kernel, map(p.Variable, untyped)) if untyped else {}
    return with_dtypes(kernel, {x.name: one for x, one in inferred.items() if one is not None})


def with_dtypes(kernel: Any, dtypes: Mapping[str, Dtype]) -> Any:
    return lp.add_dtypes(kernel, dict(dtypes)) if dtypes else kernel
