"""The one place where a stored expression is read back, keyed again and put into words."""

import json
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from feinsum.canonical import CanonicalForm, canonical_form, family_key, own_form
from feinsum.expr import Sizes
from feinsum.expr.program import Computation, Program, computation_from_json
from feinsum.expr.program.printing import format_statement

_LONGEST_SUMMARY = 100


@dataclass(frozen=True)
class StoredExpression:
    """This is the `expression` of a row of `einsums`. Reading it runs no code from the database."""

    expr: Computation
    size_names: Mapping[str, str] = field(default_factory=dict, compare=False)
    """These are a user's names for the canonical size parameters, if known. They are only shown."""
    users_summary: str = field(default="", compare=False)
    """This is the summary in all of that user's names, if known."""

    @classmethod
    def of(cls, form: CanonicalForm) -> Self:
        return cls(form.expr, form.size_parameters, summarize(form.spelt))

    @classmethod
    def parse(cls, text: str) -> Self:
        data = json.loads(text)
        expr = computation_from_json(data)  # first, as it refuses what is no mapping
        names = {ours: str(theirs) for ours, theirs in data.get("size_names", {}).items()}
        return cls(expr, names, str(data.get("summary", "")))

    def to_json(self) -> dict[str, Any]:
        names = {ours: theirs for ours, theirs in self.size_names.items() if ours != theirs}
        shown = {"size_names": names, "summary": self.users_summary}
        return self.expr.to_json() | {key: value for key, value in shown.items() if value}

    def named_sizes(self, sizes: Sizes) -> dict[str, int]:
        return {self.size_names.get(name, name): size for name, size in sizes.items()}

    def named_text(self, text: str) -> str:
        """Put the user's names for the sizes into `text`, which is about the canonical form."""
        return re.sub(r"\w+", lambda word: self.size_names.get(word[0], word[0]), text)

    @cached_property
    def form(self) -> CanonicalForm:
        """Take the expression to be canonical, as it was when it was stored."""
        return own_form(self.expr)

    def recompute_keys(self) -> tuple[str, str]:
        """Return the key that a look-up would compute for it, and the key of its family."""
        form = canonical_form(self.expr)
        return form.key, family_key(form.expr)

    @property
    def named_summary(self) -> str:
        return self.users_summary or self.named_text(self.summary)

    @cached_property
    def summary(self) -> str:
        return summarize(self.expr)


def summarize(expr: Computation) -> str:
    """Return one line, such as `ab,b->a [a=N0 b=8] float64, 3 rows`."""
    if isinstance(expr, Program):
        statements = "; ".join(map(format_statement, expr.statements))
        return textwrap.shorten(f"program: {statements}", _LONGEST_SUMMARY)
    extents = " ".join(f"{index}={extent}" for index, extent in sorted(expr.extents.items()))
    dtypes = "/".join(dict.fromkeys(array.dtype.name for array in expr.arrays.values()))
    rows = f", {len(expr.rows)} rows" if len(expr.rows) > 1 else ""
    return f"{expr.title} [{extents}] {dtypes}{rows}"
