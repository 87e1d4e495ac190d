"""One spelling, and one key, for all expressions that are the same up to renaming and order."""

from feinsum.canonical.form import CanonicalForm, canonical_form, canonicalize_einsum, is_isomorphic
from feinsum.canonical.simplify import simplify

__all__ = ["CanonicalForm", "canonical_form", "canonicalize_einsum", "is_isomorphic", "simplify"]
