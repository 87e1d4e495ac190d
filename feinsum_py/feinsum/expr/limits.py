"""How large an input may be. docs/limits.md lists the same numbers."""

from feinsum.errors import LimitError

MAX_EXTENT = 2**63 - 1
"""Kernels take sizes as int64."""
MAX_RANK = 1_024
MAX_CALLED_RANK = 64
"""NumPy and CuPy stop here. No memory holds an array with more axes that are longer than 1."""
MAX_INDICES = 20_000
"""Canonical names for indices run out soon after this many."""
MAX_OPERANDS = 10_000
"""This limit holds for each row."""
MAX_ROWS = 100_000
MAX_BULK = 2_000_000
"""This limit counts the operands of all rows and their axes together."""
MAX_SUBSCRIPT_CHARACTERS = 200_000

MAX_LABELLING_STEPS = 1_700_000
"""The canonical form's search counts steps, so that no key depends on a clock."""
MAX_LABELLING_STEPS_PER_VERTEX = 80
"""These steps are allowed on top, so that a large einsum has room for a few passes."""

MAX_PROGRAM_CHARACTERS = 100_000
MAX_STATEMENTS = 1_000
MAX_NESTING = 40
MAX_TERMS = 500
"""This limit holds for each level of a formula."""
MAX_READS = 64
"""This limits the distinct arrays in one statement, all of which one kernel must take."""

MAX_SPEC_BYTES = 2**20
MAX_SPEC_DEPTH = 20
MAX_SPEC_EXPANDED_CHARACTERS = 2 * MAX_SPEC_BYTES


def check_limit(count: int, limit: int, what: str) -> None:
    """Refuse a `count` above `limit`. `what` is a plural, such as "rows in an einsum"."""
    if count > limit:
        raise LimitError(f"too many {what}: the limit is {limit:,}")
