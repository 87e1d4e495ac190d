"""Telling the stored kernels that an earlier generator got wrong. Their parameters stay good."""

from feinsum.errors import DatabaseError
from feinsum.expr.program import Computation
from feinsum.plan.sums import runs_in_longest_sum
from feinsum.recipe import Code
from feinsum.store.kernel_files import read_code
from feinsum.store.values import Record

_RUNS_LEFT_TO_USERS_SPACES = 16
"""Their kernels cannot be generated again, so they are kept until they may drift much."""


def known_flaw(record: Record, canonical: Computation) -> str | None:
    """Say why the record's kernel files must not run, if there is a reason."""
    if record.recipe.edition > 0:
        return None
    is_users = ":" in record.space
    if runs_in_longest_sum(canonical) > (_RUNS_LEFT_TO_USERS_SPACES if is_users else 1):
        return "its kernels are from a release in which long sums drifted"
    return None


def read_sound_code(record: Record, canonical: Computation) -> Code:
    """Read the record's kernels, or raise DatabaseError if they are flawed, missing or altered."""
    if flaw := known_flaw(record, canonical):
        raise DatabaseError(flaw)
    return read_code(record)
