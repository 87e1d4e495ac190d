"""Choosing the code to run: the nearest record that can be used, else the untuned default."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from feinsum.backends import Backend, LoadedRecipe
from feinsum.canonical import CanonicalForm
from feinsum.errors import BuildError, DatabaseError, IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.recipe import Allowances, Code, Params
from feinsum.store import Record, StoredCode, rank_for, read_code


@dataclass(frozen=True)
class Choice:
    record: Record | None
    """None for the untuned default."""
    space: str
    params: Params
    code: Code
    loaded: LoadedRecipe


class Chooser:
    """Builds each choice when it is first needed, and keeps it."""

    def __init__(
        self,
        form: CanonicalForm,
        backend: Backend,
        records: Sequence[Record],
        allowed: Allowances,
        stored: StoredCode | None,
    ) -> None:
        self._form = form
        self._backend = backend
        self._records = records
        self._built: dict[Record, Choice | None] = {}
        self._allowed = allowed
        self._stored = stored
        self._defaults: list[Choice] = []
        self._lock = threading.Lock()
        self.notes: dict[Record, str] = {}
        """Why each record that was regenerated or passed over was."""

    def choose(self, sizes: Sizes) -> Choice:
        """The choice for `sizes`, which are in the caller's names."""
        canonical_sizes = self._form.canonical_sizes(sizes)
        with self._lock:
            for record in rank_for(self._backend.device, self._records, sizes):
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
        space = space_type(self._form.expr, sizes, self._backend.device, as_tuned, self._stored)
        if not space.applies():
            raise DatabaseError(f"{fault}, and its space does not apply on this device")
        return space.generate(space.assess(record.params).params)

    def _build_default(self, canonical_sizes: Sizes, allowed: Allowances) -> Choice:
        from feinsum.spaces import default_point  # loads loopy

        nonempty = {name: max(size, 1) for name, size in canonical_sizes.items()}
        space, params = default_point(
            self._form.expr, nonempty, self._backend.device, allowed, self._stored
        )
        code = space.generate(params)
        try:
            loaded = LoadedRecipe.build(self._backend, code)
        except BuildError:
            if not code.recipe.gemms:
                raise
            # The library need not be installed.
            return self._build_default(canonical_sizes, replace(allowed, library=False))
        return Choice(None, space.name, params, code, loaded)
