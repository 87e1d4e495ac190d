"""Specs as the text that `load_specs` reads back."""

from collections.abc import Sequence
from typing import Any

import yaml

from feinsum.errors import SpecError
from feinsum.expr.limits import MAX_SPEC_BYTES
from feinsum.expr.spec.reader import Spec


def format_specs(specs: Sequence[Spec], stem: str) -> str:
    """Return the text of a file whose name, which is the default family, is `stem`."""
    text = "\n".join(
        yaml.safe_dump(
            [_fields(spec, stem)], default_flow_style=None, sort_keys=False, allow_unicode=True
        )
        for spec in specs
    )
    if len(text.encode()) > MAX_SPEC_BYTES:
        raise SpecError(
            f"{len(specs):,} specs are more than a file of {MAX_SPEC_BYTES:,} bytes holds"
        )
    return text


def _fields(spec: Spec, stem: str) -> dict[str, Any]:
    fields = {
        "name": spec.name,
        "family": None if spec.family == stem else spec.family,
        "calls": spec.calls,
        "seconds": spec.seconds and float(f"{spec.seconds:.6g}"),
        **spec.expr.to_json(),
        "sizes": dict(spec.sizes) or None,
    }
    if len(dtypes := {array["dtype"] for array in fields["arrays"].values()}) == 1:
        fields["arrays"] = {name: array["shape"] for name, array in fields["arrays"].items()}
        fields["dtype"] = dtypes.pop()
    if fields["rows"] == [list(fields["arrays"])]:
        del fields["rows"]
    return {key: value for key, value in fields.items() if value is not None}
