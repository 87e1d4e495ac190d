"""The one place where a stored expression is read back, keyed again and put into words."""

import json
import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from feinsum.canonical import CanonicalForm, canonical_form, family_key, own_form
from feinsum.expr.program import Computation, Program, computation_from_json
from feinsum.expr.program.printing import format_statement

_LONGEST_SUMMARY = 100


@dataclass(frozen=True)
class StoredExpression:
    """The `expression` of a row of `einsums`. Reading it runs no code from the database."""

    expr: Computation

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(computation_from_json(json.loads(text)))

    @cached_property
    def form(self) -> CanonicalForm:
        """Takes the expression to be canonical, as it was when it was stored."""
        return own_form(self.expr)

    def recompute_keys(self) -> tuple[str, str]:
        """The key that a look-up would compute for it, and the key of its family."""
        form = canonical_form(self.expr)
        return form.key, family_key(form.expr)

    @cached_property
    def summary(self) -> str:
        """One line, such as `ab,b->a [a=N0 b=8] float64, 3 rows`."""
        expr = self.expr
        if isinstance(expr, Program):
            statements = "; ".join(map(format_statement, expr.statements))
            return textwrap.shorten(f"program: {statements}", _LONGEST_SUMMARY)
        extents = " ".join(f"{index}={extent}" for index, extent in sorted(expr.extents.items()))
        dtypes = "/".join(dict.fromkeys(array.dtype.name for array in expr.arrays.values()))
        rows = f", {len(expr.rows)} rows" if len(expr.rows) > 1 else ""
        return f"{expr.title} [{extents}] {dtypes}{rows}"
