"""One spelling, and one key, for all expressions that are the same up to renaming and order."""

from feinsum.canonical.family import family_key, respell_like
from feinsum.canonical.form import (
    CanonicalForm,
    EinsumForm,
    canonical_form,
    canonicalize_einsum,
    is_isomorphic,
    own_form,
)
from feinsum.canonical.simplify import simplify

__all__ = [
    "CanonicalForm",
    "EinsumForm",
    "canonical_form",
    "canonicalize_einsum",
    "family_key",
    "is_isomorphic",
    "own_form",
    "respell_like",
    "simplify",
]
