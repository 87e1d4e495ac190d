"""A recipe with its kernels built and loaded on a device."""

import copy
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import itemgetter
from typing import Any, NamedTuple, Self, TypeAlias

from feinsum.backends.base import Backend, Buffer, FaultFlags, Handle, LoadedKernel, Packed, Stream
from feinsum.backends.scalars import ScalarValue, pack_scalars
from feinsum.errors import ArgumentError
from feinsum.expr import Dtype, Sizes
from feinsum.expr.dtypes import parse_dtype
from feinsum.recipe import Argument, Code, Gemm, Launch, Recipe, touched

_Picker: TypeAlias = Callable[[Any], tuple[Any, ...]]


class Start(NamedTuple):
    """A start is what an accumulator holds before a recipe adds to it."""

    output: int
    nbytes: int
    source: int | None = None
    """This is the input that is copied into it, or None for zeros."""


class _Action(NamedTuple):
    run: Callable[[Sequence[Any], Stream], None]
    pick: _Picker
    """It picks the arguments from a call's handles, the fixed values and the scalars."""
    pack: Callable[[Sequence[Any]], Packed] | None = None

    def packed(self, values: Sequence[Any]) -> Packed:
        run, arguments = self.run, self.pick(values)
        return self.pack(arguments) if self.pack else lambda stream, _: run(arguments, stream)


@dataclass(frozen=True, slots=True)
class BoundRecipe:
    """This is a loaded recipe at fixed sizes, with only some memory and the scalars left open."""

    backend: Backend
    scratch_bytes: list[int]
    """This is the size of each buffer that it needs."""
    fixed: list[Any]
    """These are the sizes, and the handles of the held inputs and the fault flags."""
    scalar_dtypes: list[Dtype]
    actions: list[_Action]
    has_kernels: bool
    """A recipe without kernels only calls the library, on memory that comes with each call."""

    def enqueue(
        self, handles: list[Handle], stream: Stream, scalars: Sequence[ScalarValue] = ()
    ) -> None:
        """`handles` has the inputs that are not held, the outputs and the scratch buffers."""
        values = handles + self.fixed
        if scalars or self.scalar_dtypes:
            values += pack_scalars(scalars, self.scalar_dtypes)
        for run, pick, _ in self.actions:
            run(pick(values), stream)

    def run(self, buffers: Sequence[Buffer], scalars: Sequence[ScalarValue] = ()) -> None:
        """Enqueue on the inputs and outputs, with the back end's own scratch and stream."""
        backend = self.backend
        buffers = [*buffers, *map(backend.borrow, self.scratch_bytes)]
        self.enqueue(list(map(backend.handle, buffers)), backend.stream(), scalars)

    def packed(self, handles: list[Handle]) -> Packed:
        """Do ahead all the work of `enqueue` that these handles settle."""
        values = handles + self.fixed + [b""] * len(self.scalar_dtypes)
        steps = [action.packed(values) for action in self.actions]

        def run(stream: Stream, scalars: Sequence[bytes]) -> None:
            for step in steps:
                step(stream, scalars)

        return steps[0] if len(steps) == 1 else run


class LoadedRecipe:
    def __init__(self, backend: Backend, recipe: Recipe, binaries: Mapping[str, bytes]) -> None:
        self.backend = backend
        self.recipe = recipe
        self.binaries = binaries
        keys = {x: x if x.constants else (x.kernel, x.tensor_maps) for x in recipe.launches}
        examples = {key: launch for launch, key in keys.items()}
        loaded = {key: backend.load(binaries[one.kernel], one) for key, one in examples.items()}
        self._functions: dict[Launch, LoadedKernel] = {x: loaded[key] for x, key in keys.items()}
        self._gemms = {gemm: backend.load_gemm(gemm) for gemm in recipe.gemms}
        self._latest: tuple[Sizes, BoundRecipe] | None = None

    @classmethod
    def build(cls, backend: Backend, code: Code) -> Self:
        binaries = {digest: backend.compile(source) for digest, source in code.sources.items()}
        return cls(backend, code.recipe, binaries)

    @cached_property
    def faults(self) -> FaultFlags:
        """Its kernels raise these flags, unless `bind` is given others."""
        return self.backend.fault_flags(self._checked_inputs)

    @cached_property
    def _checked_inputs(self) -> list[int]:
        arguments = (one for launch in self.recipe.launches for one in launch.arguments)
        return sorted({one.position for one in arguments if one.kind == "fault"})

    def with_fixed(self, inputs: Collection[int]) -> Self:
        """Make a twin for runs in which these inputs never change, with its own constant memory."""
        fixed = {Argument("input", position) for position in inputs}
        twin = copy.copy(self)
        twin._latest = None
        twin._functions = self._functions | {
            launch: self.backend.load(self.binaries[launch.kernel], launch, fixed)
            for launch in self._functions
            if any(constant.argument in fixed for constant in launch.constants)
        }
        return twin

    def run(
        self,
        inputs: Sequence[Buffer],
        outputs: Sequence[Buffer],
        sizes: Sizes,
        scalars: Sequence[ScalarValue] = (),
    ) -> None:
        """Enqueue every step. All the arguments are in the expression's own order."""
        latest = self._latest
        if latest is None or latest[0] != sizes:
            latest = self._latest = dict(sizes), self.bind(len(inputs), len(outputs), sizes)
        latest[1].run([*inputs, *outputs], scalars)

    def bind(
        self,
        inputs: int,
        outputs: int,
        sizes: Sizes,
        *,
        held: Mapping[int, Handle] | None = None,
        starts: Sequence[Start] = (),
        faults: FaultFlags | None = None,
    ) -> BoundRecipe:
        """Work out all that depends on the sizes, given the numbers of inputs and outputs.

        The inputs that are `held` count among them, but come with no call.
        """
        scratch_bytes, homes = self.recipe.scratch_buffers(sizes)
        fixed = {Argument("size", k): int(size) for k, size in enumerate(sizes.values())}
        fixed |= {Argument("input", k): handle for k, handle in (held or {}).items()}
        if self._checked_inputs:
            flags = faults or self.faults
            fixed |= {Argument("fault", k): flags.handle(k) for k in self._checked_inputs}
        in_order = [
            *(one for k in range(inputs) if (one := Argument("input", k)) not in fixed),
            *(Argument("output", k) for k in range(outputs)),
            *(Argument("scratch", k) for k in range(len(scratch_bytes))),
            *fixed,
            *(Argument("scalar", k) for k in range(len(self.recipe.scalars))),
        ]
        places = {one: place for place, one in enumerate(in_order)}
        places |= {Argument("scratch", k): places[Argument("scratch", h)] for k, h in homes.items()}

        def pick(arguments: Sequence[Argument]) -> _Picker:
            return picker([places[one] for one in arguments])

        actions = [self._starting(start, pick) for start in starts if start.nbytes]
        for step in self.recipe.steps:
            actions += self._unless_empty(step, sizes, pick(touched(step)))
        if faults and faults.needs_fetching:
            fetch = faults.fetch
            actions.append(_Action(lambda arguments, stream: fetch(), pick(())))
        scalar_dtypes = list(map(parse_dtype, self.recipe.scalars))
        has_kernels = bool(self.recipe.launches or starts or held)
        values = list(fixed.values())
        return BoundRecipe(self.backend, scratch_bytes, values, scalar_dtypes, actions, has_kernels)

    def _sized(self, blocks: int, sizes: Sequence[int], arrays: Sequence[int]) -> _Action:
        kernel, places, pick_sizes, pick_arrays = self._only_launch
        run = kernel.prepared(blocks, pick_sizes(sizes), places)
        return _Action(run, picker(pick_arrays(arrays)))

    @cached_property
    def _only_launch(self) -> tuple[LoadedKernel, tuple[int, ...], _Picker, _Picker]:
        """Give its kernel, the places of its arrays, and pickers of its sizes and its arrays."""
        (launch,) = self.recipe.launches
        sizes = [one.position for one in launch.arguments if one.kind == "size"]
        arrays = {k: one for k, one in enumerate(launch.arguments) if one.kind != "size"}
        positions = [one.position if one.kind == "input" else -1 for one in arrays.values()]
        return self._functions[launch], tuple(arrays), picker(sizes), picker(positions)

    def _starting(self, start: Start, pick: Callable[[Sequence[Argument]], _Picker]) -> _Action:
        target = Argument("output", start.output)
        if start.source is None:
            return _Action(partial(self.backend.enqueue_zeros, start.nbytes), pick([target]))
        source = Argument("input", start.source)
        return _Action(partial(self.backend.enqueue_copy, start.nbytes), pick([source, target]))

    def _unless_empty(self, step: Launch | Gemm, sizes: Sizes, pick: _Picker) -> Iterator[_Action]:
        if isinstance(step, Launch):
            if blocks := step.grid.blocks(sizes):
                function = self._functions[step]
                run = function.prepared(blocks, (), tuple(range(len(touched(step)))))
                yield _Action(run, pick, partial(_packed, function, step, blocks))
            return
        if not step.fits_int32(sizes):
            raise ArgumentError("these matrices are too long for the library: give library=False")
        at = step.at(sizes)
        if at.calls and at.batch and at.m and at.n:
            yield _Action(self._gemms[step](at), pick)


class SizedLaunch(NamedTuple):
    """This is a recipe of one launch with one output, with its grid and sizes given outright."""

    loaded: LoadedRecipe
    blocks: int
    sizes: Sequence[int]
    arrays: Sequence[int]
    """These are the places of its inputs and its output among the handles of a call."""


def bind_launches(launches: Sequence[SizedLaunch], scratch_bytes: list[int]) -> BoundRecipe:
    actions = [one.loaded._sized(one.blocks, one.sizes, one.arrays) for one in launches]
    return BoundRecipe(launches[0].loaded.backend, scratch_bytes, [], [], actions, True)


def _packed(kernel: LoadedKernel, launch: Launch, blocks: int, arguments: Sequence[Any]) -> Packed:
    """Prepare a launch that is to be repeated with the same arguments, but for the scalars."""
    places = {k: one.position for k, one in enumerate(launch.arguments) if one.kind == "scalar"}
    fixed = [value for k, value in enumerate(arguments) if k not in places]
    run, pick = kernel.prepared(blocks, fixed, tuple(places)), picker(list(places.values()))
    return lambda stream, scalars: run(pick(scalars), stream)


def picker(keys: Sequence[Any]) -> _Picker:
    """Make an `itemgetter` that gives a tuple however few the keys are."""
    if len(keys) > 1:
        return itemgetter(*keys)
    if not keys:
        return lambda values: ()
    (key,) = keys
    return lambda values: (values[key],)
