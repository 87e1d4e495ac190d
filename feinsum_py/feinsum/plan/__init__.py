"""How an einsum is evaluated: contraction order, shared work, index roles, FLOPs and bytes."""

from feinsum.plan.orders import (
    best_plan,
    best_stages,
    candidate_plans,
    single_stage_plan,
    usual_plans,
)
from feinsum.plan.roles import IndexRoles, element_index, index_roles
from feinsum.plan.stages import Plan, Product, Stage, Tensor, arithmetic_dtype, concrete_extents
from feinsum.plan.sums import longest_run
from feinsum.plan.work import (
    Work,
    array_bytes,
    complete_sizes,
    count_bytes,
    count_entries,
    count_work,
)

__all__ = [
    "IndexRoles",
    "Plan",
    "Product",
    "Stage",
    "Tensor",
    "Work",
    "arithmetic_dtype",
    "array_bytes",
    "best_plan",
    "best_stages",
    "candidate_plans",
    "complete_sizes",
    "concrete_extents",
    "count_bytes",
    "count_entries",
    "count_work",
    "element_index",
    "index_roles",
    "longest_run",
    "single_stage_plan",
    "usual_plans",
]
