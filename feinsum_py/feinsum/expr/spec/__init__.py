"""Specs: expressions, with the sizes to tune them at, in YAML files."""

from feinsum.expr.spec.reader import Spec, load_specs

__all__ = ["Spec", "load_specs"]
