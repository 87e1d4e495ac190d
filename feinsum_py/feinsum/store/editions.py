"""Telling the stored kernels that an earlier generator got wrong. Their parameters stay good."""

from feinsum.errors import DatabaseError
from feinsum.expr.dtypes import is_inexact
from feinsum.expr.program import Access, Apply, Computation, Constant, Formula, Program, Reduce
from feinsum.expr.program.formulas import children, nodes
from feinsum.expr.program.functions import TRANSCENDENTAL
from feinsum.plan.sums import runs_in_longest_sum
from feinsum.recipe import Code
from feinsum.store.kernel_files import read_code
from feinsum.store.values import Record

_RUNS_LEFT_TO_USERS_SPACES = 16
"""Users' kernels cannot be generated again, so they are kept until they may drift much."""


def known_flaw(record: Record, canonical: Computation) -> str | None:
    """Say why the record's kernel files must not run, if there is a reason."""
    if record.recipe.edition > 0:
        return None
    is_users = ":" in record.space
    if runs_in_longest_sum(canonical) > (_RUNS_LEFT_TO_USERS_SPACES if is_users else 1):
        return "its kernels are from a release in which long sums drifted"
    if isinstance(canonical, Program) and not is_users:
        every = (node for one in canonical.statements for node in nodes(one.value))
        if any(_was_miswritten(node, canonical) for node in every):
            return "its kernels are from a release that got some formulas wrong at extreme values"
    return None


def _was_miswritten(node: Formula, program: Program) -> bool:
    """Tell a function that had faults, or a sum or product that lost inner brackets."""
    if isinstance(node, Reduce):
        return node.reduction == "sum" and _has_within(node, "add", program)
    if not isinstance(node, Apply):
        return False
    if node.function in ("add", "multiply"):
        return _has_within(node, node.function, program)
    if node.dtype.kind == "c":
        return node.function in (*TRANSCENDENTAL, "divide", "power")
    if node.function == "power":
        return node.arguments[1] == Constant(-2, node.dtype)
    return node.function in ("sin", "cos") and node.dtype.itemsize <= 4


def _has_within(node: Formula, function: str, program: Program) -> bool:
    """Tell whether an argument names floats that were computed by `function`, but not stored."""
    named = (one.array for one in children(node) if isinstance(one, Access))
    inner = (program.definitions.get(array) for array in named if array not in program.results)
    values = (one.value for one in inner if one and is_inexact(one.target.dtype))
    return any(isinstance(value, Apply) and value.function == function for value in values)


def read_sound_code(record: Record, canonical: Computation) -> Code:
    """Read the record's kernels, or raise DatabaseError if they are flawed, missing or altered."""
    if flaw := known_flaw(record, canonical):
        raise DatabaseError(flaw)
    return read_code(record)
