"""Choosing the code to run: the nearest record that can be used, else the untuned default."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from feinsum.backends import Backend, LoadedRecipe
from feinsum.canonical import CanonicalForm
from feinsum.errors import BuildError, DatabaseError, IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.recipe import Allowances, Code, Params
from feinsum.store import Record, read_code


@dataclass(frozen=True)
class Choice:
    record: Record | None
    """None for the untuned default."""
    space: str
    params: Params
    code: Code
    loaded: LoadedRecipe


def rank_by_sizes(records: Sequence[Record], sizes: Sizes) -> list[Record]:
    """Those tuned nearest to `sizes` first. Times compare only at equal sizes."""

    def rank(record: Record) -> tuple[float, int, float]:
        pairs = [(max(size, 1), max(sizes[name], 1)) for name, size in record.sizes.items()]
        ratio = math.prod(max(pair) / min(pair) for pair in pairs)
        return ratio, -math.prod(record.sizes.values()), record.seconds

    return sorted(records, key=rank)


class Chooser:
    """Builds each choice when it is first needed, and keeps it."""

    def __init__(
        self, form: CanonicalForm, backend: Backend, records: Sequence[Record], allowed: Allowances
    ) -> None:
        self._form = form
        self._backend = backend
        self._records = records
        self._built: dict[Record, Choice | None] = {}
        self._allowed = allowed
        self._defaults: list[Choice] = []
        self._lock = threading.Lock()
        self.notes: dict[Record, str] = {}
        """Why each record that was regenerated or passed over was."""

    def choose(self, sizes: Sizes) -> Choice:
        """The choice for `sizes`, which are in the caller's names."""
        canonical_sizes = self._form.canonical_sizes(sizes)
        with self._lock:
            for record in self._ranked(sizes):
                if reason := self._allowed.objection(record.recipe, canonical_sizes):
                    self.notes[record] = f"passed over {record}, because {reason}"
                    continue
                if record not in self._built:
                    self._built[record] = self._try_record(record)
                if choice := self._built[record]:
                    return choice
            for default in self._defaults:
                if not self._allowed.objection(default.code.recipe, canonical_sizes):
                    return default
            self._defaults.append(self._build_default(canonical_sizes, self._allowed))
            return self._defaults[-1]

    def _ranked(self, sizes: Sizes) -> list[Record]:
        nearest = rank_by_sizes(self._records, sizes)
        device = self._backend.device
        return sorted(nearest, key=lambda record: not record.device.is_model_of(device))

    def _try_record(self, record: Record) -> Choice | None:
        try:
            code = self._code_of(record)
            loaded = LoadedRecipe.build(self._backend, code)
        except (BuildError, DatabaseError, IllegalScheduleError) as reason:
            self.notes[record] = f"passed over {record}, because {reason}"
            return None
        return Choice(record, record.space, record.params, code, loaded)

    def _code_of(self, record: Record) -> Code:
        try:
            return read_code(record)
        except DatabaseError as fault:
            code = self._regenerate(record, fault)
            self.notes[record] = f"regenerated from the record's parameters, because {fault}"
            return code

    def _regenerate(self, record: Record, fault: DatabaseError) -> Code:
        from feinsum.spaces import space_named  # loads loopy

        try:
            space_type = space_named(record.space)
        except IllegalScheduleError:
            raise DatabaseError(f"{fault}, and there is no space {record.space!r}") from None
        if space_type.version != record.space_version:
            raise DatabaseError(
                f"{fault}, and its space is now version {space_type.version}, "
                f"not {record.space_version}"
            )
        sizes = self._form.canonical_sizes(record.sizes)
        as_tuned = replace(self._allowed, tf32=record.recipe.tf32)
        space = space_type(self._form.expr, sizes, self._backend.device, as_tuned)
        if not space.applies():
            raise DatabaseError(f"{fault}, and its space does not apply on this device")
        return space.generate(space.assess(record.params).params)

    def _build_default(self, canonical_sizes: Sizes, allowed: Allowances) -> Choice:
        from feinsum.spaces import default_point  # loads loopy

        nonempty = {name: max(size, 1) for name, size in canonical_sizes.items()}
        space, params = default_point(self._form.expr, nonempty, self._backend.device, allowed)
        code = space.generate(params)
        try:
            loaded = LoadedRecipe.build(self._backend, code)
        except BuildError:
            if not code.recipe.gemms:
                raise
            # The library need not be installed.
            return self._build_default(canonical_sizes, replace(allowed, library=False))
        return Choice(None, space.name, params, code, loaded)
