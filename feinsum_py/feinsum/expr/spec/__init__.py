"""Specs: expressions, with the sizes to tune them at, in YAML files."""

from feinsum.expr.spec.reader import Spec, load_specs
from feinsum.expr.spec.writer import format_specs

__all__ = ["Spec", "format_specs", "load_specs"]
