"""The library space calls the vendor's GEMM, between our own transposes where it needs them.

An array is used in place if each dimension of the GEMM is a run of its axes, and its last axis is
in the matrix. Any other goes through scratch.

- `form`: the indices of `calls/batch/m/n/k`, slowest first, where `calls` is a loop of GEMM calls.
- `tile`: the KiB in a tile of the transposes, if there are any.
- `tf32`: 1 if it uses TF32.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice
from operator import itemgetter

from feinsum.device import Device
from feinsum.expr import BatchedEinsum, Dtype, Indices, Sizes
from feinsum.expr.dtypes import is_half, is_inexact
from feinsum.kernels.gemm import GemmForm, Terms, all_forms, is_matrix_product
from feinsum.kernels.transpose.kernel import transpose_code
from feinsum.kernels.transpose.schedule import Permutation
from feinsum.plan import Work, concrete_extents, count_work
from feinsum.recipe import LONGEST_CUBLAS_SUM, Argument, Code, Gemm, Params, Recipe
from feinsum.spaces.base import Assessment, Choices, EinsumSpace
from feinsum.spaces.compose import Composition
from feinsum.spaces.cost.cublas import estimate_cublas
from feinsum.spaces.cost.nominal import Nominal
from feinsum.spaces.transpose import default_tile, tile_choices

_MOST_FORMS = 8
_TILES = (8, 16, 32)
_HOPELESS = 2.5
"""A form is dropped if the model guesses it this many times slower than the best."""
_GRAIN = {"gpu": 32, "cpu": 4}
"""The library works on matrices padded to a multiple of this."""
_START_UP_DEPTH = 16
"""Starting and storing a tile costs as much as this many steps along k."""
_SHARE_OF_BANDWIDTH = 0.7
_CUBLAS_CALL_SECONDS = 1e-5
"""A call costs the host as much as several launches of a kernel of ours."""
_MISALIGNED_SLOWDOWN, _ODD_SLOWDOWN = 3, 6
_BATCHING_SECONDS = 1e-5
"""A batch of its products takes about this much longer than their work says."""
_HOST_CALL_SECONDS = 3e-8
_HOST_TRANSPOSED_SLOWDOWN = 1.2
"""A form with transposes takes this many times its guess, on the scale of the CPU space's model."""
_HOST_CONVERSION_SECONDS = 1.5e-9
"""NumPy converts each entry of 16 bits to or from float32, on one core."""
_WAKING_SECONDS = 3e-5
"""A CPU's kernel waits this long for threads to wake, besides the launch that its model counts."""
_HOST_CACHE_BYTES = 2e6
_HOST_TRANSPOSE_SLOWDOWN, _HOST_COPY_SLOWDOWN = 2.5, 1.3
_SHORTEST_COPIED_BYTES = 512
"""A transpose that keeps a last axis this long is nearly a plain copy."""
_HOST_MEETING_SECONDS, _MOST_MEETING_SHARE = 1e-4, 0.2
"""BLAS's threads wait this long for each other in each product, but at most this share of it."""
_FEWEST_THREADED_PRODUCTS = 1e6


class LibrarySpace(EinsumSpace):
    name = "library"
    version = 1
    is_small = True

    def applies(self) -> bool:
        expr, device = self.expr, self.device
        has_library = device.backend == "cuda" or device.kind == "cpu"
        if not (self.allowed.library and has_library and expr.semiring.is_ordinary):
            return False
        is_uniform = all(operand.dtype == self._dtype for operand in expr.arrays.values())
        if not (is_uniform and is_inexact(self._dtype)) or 0 in expr.extents.values():
            return False
        if self.best_seconds is None:
            return False
        return not any(self._gemm(form, False).drifts(self.sizes) for form in self._forms.values())

    def estimated_seconds(self) -> float:
        if self.device.kind == "gpu" and self._forms and self._is_full_precision:
            return len(self.expr.rows) * self._cublas_seconds(next(iter(self._forms.values())))
        seconds = self.best_seconds or math.inf
        if any(map(self._skips_launch, self._forms.values())):
            seconds -= min(_WAKING_SECONDS, seconds / 2)  # which only the other spaces pay
        if self.device.kind == "cpu" and any(map(self._moved, islice(self._forms.values(), 1))):
            seconds *= _HOST_TRANSPOSED_SLOWDOWN
        if self.device.kind == "gpu" and (best := next(iter(self._forms.values()), None)):
            seconds += _BATCHING_SECONDS * bool(best.groups.batch)
        return seconds

    @property
    def _is_full_precision(self) -> bool:
        return not (is_half(self._dtype) or (self.allowed.tf32 and self._work.dtype == "float32"))

    def _cublas_seconds(self, form: GemmForm) -> float:
        """The guesses rank forms, and records depend on that. This compares with other spaces."""
        nominal, gemm = Nominal.of(self.device), self._gemm(form, tf32=False).at(self.sizes)
        nbytes = self._dtype.itemsize * sum(map(self._entries, form.terms))
        moving = (nominal.seconds(Work(0, 2 * n, self._work.dtype)) for n in self._moved(form))
        return estimate_cublas(gemm, self._dtype, nbytes, nominal) + sum(moving)

    @cached_property
    def best_seconds(self) -> float | None:
        if len(self.expr.inputs) != 2 or not is_matrix_product(self._terms):
            return None
        return next((self._guesses[one] for one in self._guesses if self._is_possible(one)), None)

    @property
    def _dtype(self) -> Dtype:
        return self.expr.output_dtypes[0]

    @cached_property
    def _work(self) -> Work:
        return count_work(self.expr, self.sizes)

    @cached_property
    def _lengths(self) -> Mapping[str, int]:
        return {i: max(n, 1) for i, n in concrete_extents(self.expr, self.sizes).items()}

    def _entries(self, indices: Indices) -> int:
        return math.prod(map(self._lengths.__getitem__, indices))

    @cached_property
    def _terms(self) -> Terms:
        first, second, result = (
            tuple(index for index in term if self.expr.extents[index] != 1)
            for term in (*self.expr.inputs, self.expr.output)
        )
        return first, second, result

    @cached_property
    def _forms(self) -> Mapping[str, GemmForm]:
        """List the forms, best first."""
        guesses = self._guesses
        best = list(islice(filter(self._is_possible, guesses), _MOST_FORMS))
        return {one.label: one for one in best if guesses[one] <= _HOPELESS * guesses[best[0]]}

    @cached_property
    def _guesses(self) -> Mapping[GemmForm, float]:
        """Give the seconds of all forms, best first."""
        forms = all_forms(self._terms, self.expr.extents)
        return dict(sorted(((one, self._guess_seconds(one)) for one in forms), key=itemgetter(1)))

    def _is_possible(self, form: GemmForm) -> bool:
        gemm = self._gemm(form, tf32=False)
        return gemm.fits_int32(self.sizes) and self.allowed.has_room_for(sum(self._moved(form)))

    def _gemm(self, form: GemmForm, tf32: bool) -> Gemm:
        gemm = form.gemm(self.expr.extents, self._dtype.name, tf32)
        may_drift = self.device.backend == "cuda" and self._work.dtype != "float64"
        return replace(gemm, longest_sum=LONGEST_CUBLAS_SUM) if may_drift else gemm

    def _moved(self, form: GemmForm) -> list[int]:
        """Count the bytes of each array that needs a transpose."""
        pairs = zip(form.terms, form.layouts, strict=True)
        return [self._entries(term) * self._dtype.itemsize for term, new in pairs if new != term]

    def _skips_launch(self, form: GemmForm) -> bool:
        """A CPU's GEMM needs no launch. That must not decide a default that longer axes use too."""
        return self.device.kind == "cpu" and not (self.expr.size_parameters or self._moved(form))

    def _guess_seconds(self, form: GemmForm) -> float:
        nominal, grain = Nominal.of(self.device), _GRAIN[self.device.kind]
        calls, batch, m, n, k = map(self._entries, form.groups)
        padded = math.prod(-(-side // grain) * grain for side in (m, n)) * (k + _START_UP_DEPTH)
        flops = (8 if self._dtype.kind == "c" else 2) * batch * padded
        share = 1 if self.device.kind == "cpu" and min(m, n) == 1 else _SHARE_OF_BANDWIDTH
        nbytes = self._dtype.itemsize * sum(map(self._entries, form.terms)) / share
        one_call = Work(flops, int(nbytes / calls), self._work.dtype)
        transposes = (Work(0, 2 * moved, one_call.dtype) for moved in self._moved(form))
        spared = nominal.launch_seconds if self._skips_launch(form) else 0
        multiplying = calls * (nominal.seconds(one_call) - spared)
        moving = sum(map(nominal.seconds, transposes))
        if self.device.kind == "cpu":
            multiplying = self._on_host(multiplying, form)
            if is_half(self._dtype):
                multiplying += _HOST_CONVERSION_SECONDS * sum(map(self._entries, form.terms))
            moving *= self._host_transpose_slowdown(form)
        else:
            multiplying = max(multiplying * self._misalignment(form), calls * _CUBLAS_CALL_SECONDS)
        one_row = multiplying + moving
        # Ties go to larger matrices, which reuse more, and then to the plainest layout.
        tie_break = math.pow(1 + 1 / m + 1 / n, 0.1) + 1e-6 * form.transposed_operands
        return len(self.expr.rows) * one_row * tie_break

    def _misalignment(self, form: GemmForm) -> float:
        """Guess how much longer cuBLAS takes, for rows of 16 bits that are not 16 bytes apart."""
        if not is_half(self._dtype):
            return 1
        strides = self._gemm(form, tf32=False).at(self.sizes).strides
        if any(one.leading % 2 for one in strides):
            return _ODD_SLOWDOWN
        return _MISALIGNED_SLOWDOWN if any(one.leading % 8 for one in strides) else 1

    def _on_host(self, ideal_seconds: float, form: GemmForm) -> float:
        """NumPy calls BLAS for each matrix in turn, and BLAS takes one core for a small one."""
        calls, batch, m, n, k = map(self._entries, form.groups)
        seconds = ideal_seconds + calls * batch * _HOST_CALL_SECONDS
        if min(m, n) > 1:  # it packs both operands, and clears the result before adding to it
            nbytes = (m * k + k * n + m * n) * self._dtype.itemsize
            share = 0.4 if nbytes <= _HOST_CACHE_BYTES and form.has_compact_matrices else 1
            seconds += share * calls * batch * nbytes / Nominal.of(self.device).bytes_per_second
        if (cores := self.device.limits.units) == 1 or m * n * k < _FEWEST_THREADED_PRODUCTS:
            return seconds * cores
        meetings = (calls * batch - 1) * _HOST_MEETING_SECONDS
        return seconds + min(meetings, _MOST_MEETING_SHARE * seconds)

    def _host_transpose_slowdown(self, form: GemmForm) -> float:
        only_copies = all(
            new[-1] == term[-1]
            and self._lengths[term[-1]] * self._dtype.itemsize >= _SHORTEST_COPIED_BYTES
            for term, new in zip(form.terms, form.layouts, strict=True)
            if new != term
        )
        return _HOST_COPY_SLOWDOWN if only_copies else _HOST_TRANSPOSE_SLOWDOWN

    def parameters(self) -> Choices:
        may_round = self.allowed.tf32 and self.device.backend == "cuda"
        return {
            "form": tuple(self._forms),
            "tile": tuple(n for n in tile_choices(self.device) if n in _TILES),
            "tf32": (0, 1) if may_round and self._work.dtype == "float32" else (0,),
        }

    def assess(self, params: Params) -> Assessment:
        point = dict(self.complete(params))
        form = self._forms[str(point["form"])]
        if not self._moved(form):
            del point["tile"]
        if not point["tf32"]:
            del point["tf32"]
        return Assessment(point, self._guess_seconds(form))

    def starting_points(self, seed: int = 0) -> list[Params]:
        common = {"tile": default_tile(self.device), "tf32": self.parameters()["tf32"][-1]}
        return [self.assess({"form": label, **common}).params for label in self._forms]

    def generate(self, params: Params) -> Code:
        point, expr = self.complete(params), self.expr
        form, tile = self._forms[str(point["form"])], int(point["tile"])
        gemm = self._gemm(form, tf32=bool(point["tf32"]))
        multiply = Code(Recipe((gemm,), tf32=gemm.tf32), {})
        whole, names = Composition(expr), list(expr.arrays)
        # An operand that the row before had too is still there in the GEMM's layout.
        ready: list[dict[str, Argument]] = [{}, {}]
        for number, row in enumerate(expr.rows):
            for side, operand in enumerate(row):
                if operand.name not in ready[side]:
                    array = Argument("input", names.index(operand.name))
                    term, layout = form.terms[side], form.layouts[side]
                    ready[side] = {operand.name: self._arranged(whole, array, term, layout, tile)}
            operands = [ready[side][operand.name] for side, operand in enumerate(row)]
            output, term, layout = Argument("output", number), form.terms[2], form.layouts[2]
            result = output if layout == term else whole.scratch(layout, self._dtype)
            whole.add(multiply, operands, [result])
            if result != output:
                whole.add(self._transpose(layout, term, tile), [result], [output])
        return whole.finish()

    def _arranged(
        self, whole: Composition, array: Argument, term: Indices, layout: Indices, tile: int
    ) -> Argument:
        if layout == term:
            return array
        copy = whole.scratch(layout, self._dtype)
        whole.add(self._transpose(term, layout, tile), [array], [copy])
        return copy

    def _transpose(self, source: Indices, target: Indices, tile: int) -> Code:
        permutation = Permutation.of(source, target, self.expr.extents, self._dtype, self._dtype)
        return transpose_code(permutation, self.sizes, self.expr.size_parameters, self.device, tile)


def gemm_seconds(expr: BatchedEinsum, sizes: Sizes, device: Device) -> float | None:
    """Guess the time of the best form, if `expr` has one, whatever its dtypes and the device."""
    return LibrarySpace(expr, sizes, device).best_seconds
