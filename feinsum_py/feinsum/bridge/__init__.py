"""Recognising and rewriting einsums in a user's own loopy kernel. Importing this loads loopy."""

from feinsum.bridge.errors import MatchError
from feinsum.bridge.matching import NameMaps, get_a_matched_einsum, match_t_unit_to_einsum
from feinsum.bridge.retrieval import retrieve
from feinsum.bridge.rules import extract_operand_rule
from feinsum.bridge.whole.transformation import transform
from feinsum.codegen.hosted import Scheduled

__all__ = [
    "MatchError",
    "NameMaps",
    "Scheduled",
    "extract_operand_rule",
    "get_a_matched_einsum",
    "match_t_unit_to_einsum",
    "retrieve",
    "transform",
]
