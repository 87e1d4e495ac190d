"""Deciding, once for each kind of call, how it is computed."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeAlias

from feinsum.backends import Backend, open_backend
from feinsum.errors import DeviceError, DtypeError
from feinsum.expr.dtypes import parse_dtype
from feinsum.runtime.arrays import ArrayKind, Description, kind_of_all, open_kind
from feinsum.runtime.arrays.host import HostArrays
from feinsum.runtime.arrays.numpy import NumPyArrays
from feinsum.runtime.contraction.catalogue import CatalogueEntry, open_catalogue
from feinsum.runtime.contraction.folding import Folded
from feinsum.runtime.contraction.kernel_route import KernelRoute
from feinsum.runtime.contraction.numpy_route import NumPyRoute, guess_seconds
from feinsum.runtime.contraction.options import Options
from feinsum.runtime.contraction.problem import Problem, operand_name
from feinsum.runtime.contraction.recording import call_counter
from feinsum.store import Database
from feinsum.store.location import database_path

Route: TypeAlias = Callable[[Sequence[Any], Any], Any]
"""A route takes the operands and `out`, and returns the result."""

_LAUNCH_SECONDS = 3e-4
"""What NumPy is reckoned to do in less, it does about as soon as a kernel starts and ends."""
_BUILD_SECONDS = 0.5
"""NumPy is used until it has cost about as much as generating and building a kernel would."""


def choose_route(
    subscripts: str, descriptions: Sequence[Description], has_out: bool, options: Options
) -> Route:
    """`descriptions` has the operands, and then `out` if there is one."""
    count = len(descriptions) - has_out
    names = [*map(operand_name, range(count)), "out"]
    if not count:
        Problem.of(subscripts, [], None, options)  # which says how many the subscripts take
    kind = kind_of_all(names, descriptions)
    layouts = list(map(kind.layout, descriptions))
    problem = Problem.of(subscripts, layouts[:count], layouts[-1] if has_out else None, options)
    route = _Planner(kind, names, descriptions, problem, options).route()
    if kind is NumPyArrays and not (problem.output or has_out):
        return lambda operands, out: route(operands, out)[()]  # as NumPy gives a scalar
    return route


class _Planner:
    def __init__(
        self,
        kind: type[ArrayKind],
        names: Sequence[str],
        descriptions: Sequence[Description],
        problem: Problem,
        options: Options,
    ) -> None:
        self._kind = kind
        self._names = names
        self._descriptions = descriptions
        self._problem = problem
        self._options = options
        self._allowed = options.allowances()
        self._device = kind.place(descriptions[0]) if options.device is None else options.device

    def route(self) -> Route:
        problem = self._problem
        if self._is_view():
            return self._view_route()
        try:
            parse_dtype(problem.result.dtype)
        except DtypeError:  # such as longdouble and object
            if (numpy_route := self._numpy_route()) is None:
                raise
            return numpy_route
        if not problem.result.nbytes:
            return self._numpy_route() or self._empty_route()
        folded = Folded.of(problem)
        route = self._computing_route(folded)
        count_call = call_counter(folded.expr)
        return route if count_call is None else partial(_counted, count_call, route)

    def _is_view(self) -> bool:
        problem, first = self._problem, self._problem.operands[0]
        is_as_it_lies = self._options.wanted_order() == "K" and problem.result.dtype == first.dtype
        return problem.only_rearranges and problem.out is None and is_as_it_lies

    def _view_route(self) -> Route:
        problem, view = self._problem, self._kind.view
        axes = list(zip(problem.inputs[0], problem.operands[0].strides, strict=True))
        strides = tuple(sum(step for own, step in axes if own == i) for i in problem.output)
        return lambda operands, out: view(operands[0], problem.result.shape, strides)

    def _empty_route(self) -> Route:
        kind = open_kind(self._names, self._descriptions, open_backend(self._device))
        allocate = kind.allocator(self._problem.result)
        return lambda operands, out: allocate() if out is None else out

    def _numpy_route(self) -> NumPyRoute | None:
        if not (self._allowed.library and issubclass(self._kind, HostArrays)):
            return None
        is_cpu = self._device == "cpu" or open_backend(self._device).device.kind == "cpu"
        return NumPyRoute(self._kind, self._problem) if is_cpu else None

    def _computing_route(self, folded: Folded) -> Route:
        numpy_route = self._numpy_route()
        if numpy_route is None:
            return self._kernel_route(folded, open_backend(self._device))[1]()
        seconds = guess_seconds(self._problem, folded.expr)
        if seconds < _LAUNCH_SECONDS:
            return numpy_route
        try:
            backend = open_backend(self._device)
        except DeviceError:  # there is no OpenCL for this CPU
            return numpy_route
        entry, build = self._kernel_route(folded, backend)
        if entry.is_tuned:
            return build()
        return partial(_patient, entry, seconds, numpy_route, cache(build))

    def _kernel_route(
        self, folded: Folded, backend: Backend
    ) -> tuple[CatalogueEntry, Callable[[], Route]]:
        """Return the einsum's entry, and what builds its route."""
        kind, named = open_kind(self._names, self._descriptions, backend), self._options.database
        database = None if named is None else database_path(named)
        catalogue = open_catalogue(backend, database, self._allowed, Database.records_added)
        found = catalogue.find(folded.expr)
        return found.entry, partial(KernelRoute, kind, self._problem, folded, found)


def _patient(
    entry: CatalogueEntry,
    seconds: float,
    numpy_route: Route,
    kernel_route: Callable[[], Route],
    operands: Sequence[Any],
    out: Any,
) -> Any:
    entry.numpy_seconds += seconds
    route = numpy_route if entry.numpy_seconds < _BUILD_SECONDS else kernel_route()
    return route(operands, out)


def _counted(
    count_call: Callable[[], None], route: Route, operands: Sequence[Any], out: Any
) -> Any:
    count_call()
    return route(operands, out)
