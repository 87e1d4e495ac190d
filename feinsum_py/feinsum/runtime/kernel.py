"""The callable that computes an einsum on the caller's arrays."""

import secrets
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Self, TypeAlias
from weakref import WeakValueDictionary

from feinsum.backends import DeviceLike, device_for, open_backend, picker
from feinsum.canonical import canonical_form
from feinsum.errors import ArgumentError, ArgumentTypeError
from feinsum.expr import Sizes, check_sizes
from feinsum.expr.program import Computation, Program
from feinsum.plan import complete_sizes
from feinsum.plan.phases import phases_of
from feinsum.recipe import Allowances
from feinsum.runtime.adapters import call_followed, refuse_gradients, wants_gradient
from feinsum.runtime.arrays import ArrayKind, Description, is_foreign
from feinsum.runtime.arrays.dlpack import Borrowed
from feinsum.runtime.arrays.kind import FollowedError, Repeat
from feinsum.runtime.arrays.memo import Memo
from feinsum.runtime.binding import Binding
from feinsum.runtime.call import Call
from feinsum.runtime.choice import Chooser
from feinsum.runtime.lookup import runnable_records
from feinsum.runtime.preparation import CallMaker
from feinsum.runtime.results import results_maker
from feinsum.runtime.signature import Passed, Signature, fix_sizes
from feinsum.store import DatabaseLike, Record, StoredRecords

if TYPE_CHECKING:
    from feinsum.runtime.ordered import OrderedProgram

_PreparedCall: TypeAlias = Callable[[list[Any], Sequence[Any]], list[Any]]

BY_TOKEN: WeakValueDictionary[str, "Kernel"] = WeakValueDictionary()
"""A traced graph holds no objects, so it names a kernel by a token that no other process has."""

_REMEMBERED_CALLS = 256
_REMEMBERED_REPEATS = 64
_MISSES_FOR_A_REPEAT = 61
"""Once that many are made, few more are: arrays that are new in each call would not repay it."""


def compile(
    expr: Computation,
    device: DeviceLike = None,
    database: DatabaseLike = None,
    *,
    library: bool = True,
    tf32: bool = False,
    scratch_bytes: int | None = None,
    deterministic: bool = False,
) -> "Kernel":
    """Return the best kernel known for `expr` on `device`. A miss gives the untuned default.

    It may call the vendor's GEMM if `library`, round float32 operands to TF32 if `tf32`, and use
    at most `scratch_bytes` of scratch memory. If `deterministic`, every run on one device with
    one database gives the same bits.
    """
    allowed = Allowances(library, tf32, scratch_bytes)
    form, present = canonical_form(expr), open_backend(device_for(expr, device)).device
    records = runnable_records(form, present, database)
    return Kernel(
        expr, device, records, allowed, StoredRecords.of(present, database), deterministic
    )


class Kernel:
    """A kernel computes `expr` with the most fitting of `records`, or else the untuned default."""

    def __init__(
        self,
        expr: Computation,
        device: DeviceLike = None,
        records: Sequence[Record] = (),
        allowed: Allowances | None = None,
        stored: StoredRecords | None = None,
        deterministic: bool = False,
    ) -> None:
        self.expr = expr
        self._form = canonical_form(expr)
        self._backend = open_backend(device_for(expr, device))
        self.device = self._backend.device
        allowed = (allowed or Allowances()).when_deterministic(deterministic)
        self._options = allowed, stored, deterministic
        self._chooser: Chooser | OrderedProgram
        if deterministic and isinstance(expr, Program) and phases_of(expr):
            from feinsum.runtime import ordered  # which loads loopy

            self._chooser = ordered.OrderedProgram(expr, self._backend, allowed, stored)
            self._form = self._chooser.form
        else:
            self._chooser = Chooser(self._form, self._backend, records, *self._options)
        self._is_tuned = bool(records)
        self._place = device if device is not None else self.device
        # A queue does not pickle, and a database is read again where the kernel is unpickled.
        self._origin = device if isinstance(device, str | None) else self.device
        self._own_records = None if stored else records
        self._in_callers_order = picker(list(map(self._form.rows.index, range(len(expr.results)))))
        names = tuple(result.name for result in expr.results)
        self._results = results_maker(names) if isinstance(expr, Program) else tuple
        self._may_divert = False
        """A call is looked at first if the last one was followed, or if it may tell sizes."""
        self._adopt(Binding())

    def __call__(
        self, /, *positional: object, out: Sequence[Any] | None = None, **arguments: Any
    ) -> Any:
        """Take each array by name, and return a tuple with one result for each row or output.

        `out=(...)` has an array for each result to write to. A program's results are also the
        tuple's attributes.
        """
        if positional:
            raise ArgumentTypeError(f"{self._signature.usage()}, not by position")
        if (torch := sys.modules.get("torch")) and torch.compiler.is_dynamo_compiling():
            if any(isinstance(one, torch.Tensor) for one in arguments.values()):
                return self._results(call_followed("torch", self, arguments, out))
            return torch.compiler.disable(self.__call__)(out=out, **arguments)  # not traced
        if self._bound_tensors:
            refuse_gradients(self._bound_tensors)
        if self._may_divert and (results := self._diverted(arguments, out)) is not None:
            return results
        faults = self._maker.faults
        if faults and faults.are_raised() and (error := self._maker.take_fault()):
            raise error
        try:
            passed, arrays, scalars = self._signature.match(arguments, out)
            if out is None:
                outputs = self._prepared.find(passed, arrays)([*arrays], scalars)
                return self._results(self._in_callers_order(outputs))
            key = (passed, *map(id, arrays))
            repeat = self._repeats.get(key)
            if not (repeat and repeat(arrays, scalars)):
                call = self._prepared.find(passed, arrays)
                call([*arrays], scalars)
                self._remember(key, call, arrays)
            return self._results(out)
        except FollowedError as error:  # to ask beforehand would slow all other calls down
            framework = error.framework
        self._may_divert = True  # the next is likely to be the same
        return self._results(call_followed(framework, self, arguments, out))

    def bind(self, /, *positional: object, sizes: Any = None, **arguments: Any) -> Self:
        """Return a kernel that has these arrays, scalars and sizes, and takes the others.

        They are checked once, here. It may keep copies, so the arrays must not change afterwards.
        """
        if positional:
            raise ArgumentTypeError(f"{self._signature.usage()}, not by position")
        is_argument = "sizes" in (*self._signature.bindable, *self._signature.scalars)
        if is_argument and not isinstance(sizes, Mapping | None):
            arguments["sizes"], sizes = sizes, None
        arguments, sizes = self._signature.respell(arguments), check_sizes(self.expr, sizes)
        sizes = self._signature.sizes_of_unread(arguments) | sizes
        try:
            binding = self._binding.extended(self._signature, arguments, sizes, self._backend)
        except FollowedError as error:
            raise ArgumentError(
                f"{error}, but what is bound cannot be followed, and has no derivative: "
                "pass it with each call, or detach it and bind it beforehand"
            ) from None
        bound = self._with_binding(binding)
        bound._maker.inverses(bound._binding.sizes)
        return bound

    def build(self, sizes: Sizes | None = None) -> Self:
        """Generate and load the code for these sizes now, rather than at the first call."""
        known = self._known(sizes)
        is_settled = len(known) == len(self.expr.size_parameters)
        self._maker.build(complete_sizes(self.expr, known, self.device.kind), is_settled)
        return self

    def derived(self, program: Program) -> "Kernel":
        """Compile a derivative or a batch of `expr` with the same options, and bind it alike."""
        kernel = _unpickle(program, self._place, (), *self._options, {}, {})
        kernel._adopt(self._binding.part_for(program))
        return kernel

    def record_for(self, sizes: Sizes | None = None) -> Record | None:
        """Return the record that a call with these sizes uses, or None for the untuned default."""
        at = complete_sizes(self.expr, self._known(sizes), self.device.kind)
        if isinstance(self._chooser, Chooser):
            return self._chooser.choose(at).record
        return next((choice.record for choice in self._chooser.choices(at)), None)

    def __repr__(self) -> str:
        bound = f", bound to {', '.join(self._binding.given)}" if self._binding.given else ""
        return f"<Kernel {self.expr.title} on {self.device}{bound}>"

    def __copy__(self) -> Self:
        return self._with_binding(self._binding)

    def __reduce__(self) -> tuple[Any, ...]:
        source = self.expr, self._origin, self._own_records, *self._options
        return _unpickle, (*source, self._binding.sizes, self._binding.portable())

    def _adopt(self, binding: Binding) -> None:
        self._binding = binding
        self._bound_tensors = {
            name: value for name, value in binding.given.items() if hasattr(value, "requires_grad")
        }
        self._signature = Signature(self.expr, self._form, binding.given, binding.scalars)
        self._maker = CallMaker(self._form, self._backend, self._chooser, self._signature, binding)
        self._prepared: Memo[Passed, _PreparedCall] = Memo(self._prepare, _REMEMBERED_CALLS)
        self._repeats: dict[tuple[Any, ...], Repeat] = {}
        self._misses = 0
        self._may_divert = bool(self._signature.measures)
        self._with_sizes = lru_cache(_REMEMBERED_CALLS)(self._bind_sizes)
        self._adapted: dict[type, Any] = {}
        """Here a framework's adapter keeps what it makes of this kernel."""
        self._token = secrets.token_hex(16)
        BY_TOKEN[self._token] = self

    def _with_binding(self, binding: Binding) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._adopt(binding)
        return twin

    def _bind_sizes(self, sizes: tuple[tuple[str, int], ...]) -> Self:
        return self if {*sizes} <= self._binding.sizes.items() else self.bind(sizes=dict(sizes))

    def _diverted(self, arguments: Mapping[str, Any], out: Sequence[Any] | None) -> Any:
        """Make a call that wants a gradient, or whose unneeded arguments tell sizes."""
        if wants_gradient(arguments.values()):
            return self._results(call_followed("torch", self, arguments, out))
        self._may_divert = bool(self._signature.measures)
        sized = self._with_sizes(tuple(self._signature.sizes_of_unread(arguments).items()))
        return None if sized is self else sized(out=out, **arguments)

    def _known(self, sizes: Sizes | None) -> Sizes:
        measured = dict(self._binding.measured)
        fix_sizes(check_sizes(self.expr, sizes), measured)
        return {name: size for name, (size, _) in measured.items()}

    def _remember(self, key: tuple[Any, ...], call: _PreparedCall, arrays: Sequence[Any]) -> None:
        """Keep a shorter way for the next call that has the very same arrays."""
        self._misses += 1
        if self._misses > _REMEMBERED_REPEATS and self._misses % _MISSES_FOR_A_REPEAT:
            return
        repeats = self._repeats
        if len(repeats) >= _REMEMBERED_REPEATS:
            repeats.clear()
        if isinstance(call, Call) and (repeat := call.repeat(arrays, partial(repeats.pop, key))):
            repeats[key] = repeat

    def _prepare(self, passed: Passed, *descriptions: Description) -> _PreparedCall:
        if any(is_foreign(description[0]) for description in descriptions):
            return partial(self._call_on_views, passed)
        if self._maker.to_invert:
            kind, _ = self._maker.check(passed, descriptions)
            return partial(self._call_inverting, passed, kind)
        call = self._maker.prepare(passed, descriptions)
        first = [self._binding.given[name] for name in self._binding.arrays][:1]
        if not descriptions and first and is_foreign(type(first[0])):
            give_back = Borrowed(first, has_out=False).give_back
            return lambda arrays, scalars: list(map(give_back, call(arrays, scalars)))
        return call

    def _call_inverting(
        self, passed: Passed, kind: ArrayKind, arrays: list[Any], scalars: Sequence[Any]
    ) -> list[Any]:
        """Bind a deterministic kernel's index arrays for one call. An `out` may overlap them."""
        inputs = self._signature.open_inputs(passed)
        places = {k: one for k, one in enumerate(inputs) if one.name in self._maker.to_invert}
        rest = [array for k, array in enumerate(arrays) if k not in places]
        bound = self.bind(
            **{one.name: kind.copy(arrays[k], one.dtype) for k, one in places.items()}
        )
        outputs = bound._prepared.find(passed, rest)(rest, scalars)
        kind.wait()  # as the inverses are about to be freed
        return outputs

    def _call_on_views(
        self, passed: Passed, arrays: list[Any], scalars: Sequence[Any]
    ) -> list[Any]:
        borrowed = Borrowed(arrays, has_out=len(arrays) > len(self._signature.open_inputs(passed)))
        views = list(borrowed.arrays)
        outputs = self._prepared.find(passed, views)(views, scalars)
        return list(map(borrowed.give_back, outputs))


def _unpickle(
    expr: Computation,
    device: DeviceLike,
    records: Sequence[Record] | None,
    allowed: Allowances,
    stored: StoredRecords | None,
    deterministic: bool,
    sizes: Sizes,
    bound: Mapping[str, Any],
) -> Kernel:
    if stored:
        kernel = compile(
            expr, device, stored.database, **vars(allowed), deterministic=deterministic
        )
    else:
        kernel = Kernel(expr, device, records or (), allowed, None, deterministic)
    return kernel.bind(sizes=sizes).bind(**bound) if sizes or bound else kernel
