"""Deciding, once for each kind of call, how it is computed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from feinsum.expr.dtypes import is_supported, parse_dtype
from feinsum.expr.subscripts import check_operand_count, parse_subscripts
from feinsum.runtime.arrays import ArrayKind, Description
from feinsum.runtime.arrays.numpy import NumPyArrays
from feinsum.runtime.contraction.folding import Folded
from feinsum.runtime.contraction.numpy_route import NumPyRoute
from feinsum.runtime.contraction.offers import Offers
from feinsum.runtime.contraction.options import Build, Options
from feinsum.runtime.contraction.problem import Problem
from feinsum.runtime.contraction.recording import call_counter, is_recording
from feinsum.runtime.contraction.setting import Setting, setting_of
from feinsum.runtime.contraction.switching import Route


def choose_route(
    subscripts: str, descriptions: Sequence[Description], has_out: bool, options: Options
) -> Route:
    """`descriptions` has the operands, and then `out` if there is one."""
    if len(descriptions) == has_out:
        check_operand_count(parse_subscripts(subscripts), [])
    setting = setting_of(options, has_out, descriptions)
    operands = list(map(setting.kind.layout, descriptions))
    out = operands.pop() if has_out else None
    problem = Problem.of(subscripts, operands, out, setting.dtype, setting.order)
    plan = _in_any_order if setting.order == "ANY" and not has_out else _route
    route = plan(problem, setting, options.wanted_build())
    if setting.kind is NumPyArrays and not (problem.output or has_out):
        return lambda operands, out: route(operands, out)[()]  # as NumPy gives a scalar
    return route


def _in_any_order(problem: Problem, setting: Setting, build: Build) -> Route:
    """Compute the result with its axes in the easiest order, and give a view of that."""
    result, easiest = problem.result, problem.in_easiest_order()
    if easiest.output == problem.output or problem.only_rearranges or 0 in result.shape:
        return _route(problem, setting, build)
    strides = dict(zip(easiest.output, easiest.result.strides, strict=True))
    view = setting.kind.viewer(
        result.shape, tuple(map(strides.__getitem__, problem.output)), result.dtype
    )
    route = _route(easiest, setting, build)
    return lambda operands, out: view(route(operands, out))


def _route(problem: Problem, setting: Setting, build: Build) -> Route:
    result = problem.result
    is_as_it_lies = setting.order in ("K", "ANY") and result.dtype == problem.operands[0].dtype
    if problem.only_rearranges and problem.out is None and is_as_it_lies:
        return _view_route(problem, setting.kind)
    if 0 in result.shape or not is_supported(result.dtype):  # such as longdouble and object
        if setting.host_kind:
            return NumPyRoute(setting.host_kind, problem)
        parse_dtype(result.dtype)  # which says what is supported
        allocate = setting.arrays.allocator(result)
        return lambda operands, out: allocate() if out is None else out
    route = Offers(problem, setting).choose(build)
    count_call = is_recording() and call_counter(Folded.of(problem).expr, setting.device_kind)
    return partial(_counted, count_call, route) if count_call else route


def _view_route(problem: Problem, kind: type[ArrayKind]) -> Route:
    axes = list(zip(problem.inputs[0], problem.operands[0].strides, strict=True))
    strides = tuple([sum([step for own, step in axes if own == i]) for i in problem.output])
    view = kind.viewer(problem.result.shape, strides, problem.result.dtype)
    return lambda operands, out: view(operands[0])


def _counted(
    count_call: Callable[[], None], route: Route, operands: Sequence[Any], out: Any
) -> Any:
    count_call()
    return route(operands, out)
