"""Building some points of a space, and running each at many sizes."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from feinsum.backends import DeviceLike, LoadedRecipe, device_for, find_device, open_backend
from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.device import Device
from feinsum.errors import ArgumentError, FeinsumError, IllegalScheduleError
from feinsum.expr import Sizes, check_sizes
from feinsum.expr.program import Computation
from feinsum.recipe import Allowances, Params, format_settings
from feinsum.resolve import Resolver
from feinsum.spaces.base import Space
from feinsum.spaces.registry import SPACES, SpaceKind
from feinsum.spaces.user import SpaceLike, TransformSpace, UserSpaceKind, load_spaces
from feinsum.testing.drawing import draw_points, draw_sizes, typical_sizes
from feinsum.testing.empty import EmptyHarness
from feinsum.testing.emulation import building_for, device_views
from feinsum.tuning import tuning_sizes
from feinsum.tuning.budget import check_count
from feinsum.tuning.verification.harness import Harness

_MOST_REFUSALS = 50


class SpaceCheckError(FeinsumError, AssertionError):
    """A point failed. `sizes` is None if it made no kernel to run."""

    def __init__(
        self, message: str, params: Params | None = None, sizes: Sizes | None = None
    ) -> None:
        super().__init__(message)
        self.params, self.sizes = params, sizes


def check_space(
    space: SpaceLike | type[Space],
    expr: Computation,
    device: DeviceLike = None,
    *,
    sizes: Sizes | None = None,
    points: int | Iterable[Params] = 8,
    seed: int = 0,
    tf32: bool = False,
) -> list[Params]:
    """Compare a space's kernels for `expr` with NumPy, and return the points that were checked.

    `space` is a TransformSpace class, a file of them, or the name of a built-in space. `points`
    is how many to draw from each space, or the points themselves. Each runs at ragged, whole,
    tiny and empty sizes, and at `sizes`, which are also the ones that the space sees.
    On a CPU, a space is also shown a GPU, and its schedules for that are run on the CPU.

    Raises SpaceCheckError at the first point that fails, and VerificationError if no data gives
    a meaningful check.
    """
    wanted = list(points) if isinstance(points, Iterable) else points
    check_count("points", len(wanted) if isinstance(wanted, list) else wanted)
    form, kinds, found = (
        canonical_form(expr),
        _kinds_of(space),
        find_device(device_for(expr, device)),
    )
    given = {} if sizes is None else check_sizes(expr, sizes)
    typical = form.callers_sizes(typical_sizes(form.expr))
    seen = form.canonical_sizes(tuning_sizes(expr, {**typical, **given}, found))
    all_sizes = [*draw_sizes(form.expr, random.Random(seed)), *([seen] if given else [])]
    checker, checked = _SpaceChecker(form, found, all_sizes, seed), []
    for kind in kinds:
        spaces = [
            kind(form.expr, seen, one, Allowances(tf32=tf32), Resolver(one))
            for one in device_views(found)
        ]
        spaces = [one for one in spaces if _applies(one)]
        checked += checker.check(spaces, wanted) if spaces else []
    if not checked:
        names = " or ".join(kind.name for kind in kinds)
        raise ArgumentError(f"the space {names} does not apply to {expr.title} on {found}")
    return checked


def _kinds_of(space: SpaceLike | type[Space]) -> Sequence[SpaceKind]:
    if isinstance(space, type) and issubclass(space, TransformSpace):
        return [UserSpaceKind(space.__name__, space)]
    if isinstance(space, type) and issubclass(space, Space):
        return [space]
    return [kind for name, kind in SPACES.items() if name == space] or load_spaces([space])


def _applies(space: Space) -> bool:
    return isinstance(space.expr, space.takes) and space.applies()


class _SpaceChecker:
    def __init__(
        self, form: CanonicalForm, device: Device, all_sizes: Sequence[Sizes], seed: int
    ) -> None:
        self._form = form
        self._seed = seed
        self._backend = open_backend(device)
        distinct = {tuple(sizes.values()): sizes for sizes in all_sizes}.values()
        self._harnesses = [
            (sizes, self._harness_at(sizes, insists=number == 0))
            for number, sizes in enumerate(distinct)
        ]

    def _harness_at(self, sizes: Sizes, insists: bool) -> Harness | EmptyHarness:
        if 0 in sizes.values():
            return EmptyHarness(self._backend, self._form.expr, sizes)
        return Harness(self._backend, self._form.expr, sizes, insists)

    def check(self, variants: Sequence[Space], points: int | Sequence[Params]) -> list[Params]:
        """`variants` is one space, as it is on each view of the device."""
        if isinstance(points, Sequence):
            return [self._check_given(variants, params) for params in points]
        checked: list[Params] = []
        refusals: list[str] = []
        for space, params in self._in_turns(variants):
            if refusal := self._check_point(space, params):
                refusals.append(f"({format_settings(params)}) is refused, because {refusal}")
            else:
                checked.append(params)
            if len(checked) == points or len(refusals) == _MOST_REFUSALS:
                break
        if not checked:
            raise SpaceCheckError(
                "; ".join([f"{variants[0].name} has no legal point", *refusals[:1]])
            )
        return checked

    def _in_turns(self, variants: Sequence[Space]) -> Iterator[tuple[Space, Params]]:
        generator = random.Random(self._seed)
        for points in zip_longest(*(draw_points(space, generator) for space in variants)):
            yield from ((s, p) for s, p in zip(variants, points, strict=True) if p is not None)

    def _check_given(self, variants: Sequence[Space], params: Params) -> Params:
        if not isinstance(params, Mapping):
            raise ArgumentError(f"a point maps parameters to values, but {params!r} does not")
        refusals = [self._check_point(space, params) for space in variants]
        if all(refusals):
            raise ArgumentError(f"({format_settings(params)}) is not legal: {refusals[-1]}")
        return params

    def _check_point(self, space: Space, params: Params) -> str | None:
        """Say why the point is illegal, if it is."""
        try:
            code = space.generate(space.assess(params).params)
            with building_for(space.device, self._backend.device):
                loaded = LoadedRecipe.build(self._backend, code)
        except IllegalScheduleError as refusal:
            return str(refusal)
        except Exception as error:  # loopy raises errors of every kind
            kind = "" if isinstance(error, FeinsumError) else f"{type(error).__name__}: "
            raise self._failure(space, params, None, f"{kind}{error}") from error
        for sizes, harness in self._harnesses:
            harness.restore_inputs()
            if fault := harness.verify(loaded).fault:
                fault = fault.removesuffix(f", at {sizes}")  # those are the canonical names
                raise self._failure(space, params, self._form.callers_sizes(sizes), fault)
        return None

    def _failure(
        self, space: Space, params: Params, sizes: Sizes | None, fault: str
    ) -> SpaceCheckError:
        device = self._backend.device
        at_sizes = f" at {format_settings(sizes)}" if sizes else ""
        emulated = "" if space.device.kind == device.kind else " as a GPU"
        return SpaceCheckError(
            f"{space.name} fails with ({format_settings(params)}){at_sizes} on {device}{emulated}, "
            f"seed {self._seed}: {fault}",
            params,
            sizes,
        )
