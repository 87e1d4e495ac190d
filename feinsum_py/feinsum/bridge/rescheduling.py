"""Replacing matched instructions by the launches of a schedule."""

from typing import Any

import loopy as lp

from feinsum.bridge.dtypes import with_written_dtypes
from feinsum.bridge.expressions import accesses_in, expanded
from feinsum.bridge.host import Host
from feinsum.bridge.placement import make_temporaries_global, replace_by_launches, take_sides
from feinsum.bridge.recognition import Match
from feinsum.bridge.schedules import BridgeSchedule
from feinsum.canonical import EinsumForm


def reschedule(t_unit: Any, match: Match, form: EinsumForm, schedule: BridgeSchedule) -> Any:
    sides = take_sides(match.kernel, {row.row.statement.id for row in match.rows})
    kernel = make_temporaries_global(_with_typed_arrays(t_unit, match), sides)
    others = (one for one in lp.expand_subst(kernel).instructions if one.id not in sides.matched)
    host = Host(t_unit, kernel, keeps_reductions=any(one.reduction_inames() for one in others))
    host.add_einsum(match, form, schedule)
    return host.unit_with(replace_by_launches(host.kernel, sides, host.launches))


def _with_typed_arrays(t_unit: Any, match: Match) -> Any:
    kernel, statements = match.kernel, [row.row.statement for row in match.rows]
    accesses = accesses_in(expanded(kernel, tuple((s.assignee, s.expression) for s in statements)))
    return with_written_dtypes(t_unit, kernel, {name for name, _ in accesses})
