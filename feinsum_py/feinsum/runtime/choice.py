"""Choosing the code to run: the nearest record that can be used, else untuned code."""

import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from feinsum.backends import Backend, LoadedRecipe
from feinsum.canonical import CanonicalForm
from feinsum.errors import BuildError, DatabaseError, IllegalScheduleError
from feinsum.expr import Sizes
from feinsum.recipe import Allowances, Code, Params
from feinsum.runtime.disk_cache import cache_key, read_entry, write_entry
from feinsum.runtime.untuned import regenerated_code, untuned_code
from feinsum.store import DeviceIdentity, Record, Relative, StoredCode, rank_for, read_sound_code


@dataclass(frozen=True)
class Choice:
    record: Record | None
    """None if the einsum has no record of its own that can be used."""
    space: str
    params: Params
    code: Code
    loaded: LoadedRecipe
    lender: Relative | None = None
    """Where the space and the parameters come from, if from another einsum."""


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
        self._untuned: list[Choice] = []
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
            for choice in self._untuned:
                if not self._allowed.objection(choice.code.recipe, canonical_sizes):
                    return choice
            self._untuned.append(self._build_untuned(canonical_sizes, self._allowed))
            return self._untuned[-1]

    def _try_record(self, record: Record) -> Choice | None:
        try:
            code = self._code_of(record)
            loaded = self._load(code)
        except (BuildError, DatabaseError, IllegalScheduleError) as reason:
            self.notes[record] = f"passed over {record}, because {reason}"
            return None
        return Choice(record, record.space, record.params, code, loaded)

    def _code_of(self, record: Record) -> Code:
        try:
            return read_sound_code(record, self._form.expr)
        except DatabaseError as fault:
            code = self._regenerate(record, fault)
            self.notes[record] = f"regenerated from the record's parameters, because {fault}"
            return code

    def _regenerate(self, record: Record, fault: DatabaseError) -> Code:
        try:
            return regenerated_code(
                record, self._form, self._backend.device, self._allowed, self._stored
            )
        except DatabaseError as reason:
            raise DatabaseError(f"{fault}, and {reason}") from None

    def _build_untuned(self, canonical_sizes: Sizes, allowed: Allowances) -> Choice:
        device = self._backend.device
        made = untuned_code(self._form, canonical_sizes, device, allowed, self._stored)
        try:
            loaded = self._load(made.code)
        except BuildError:
            if not made.code.recipe.gemms:
                raise
            # The library need not be installed.
            return self._build_untuned(canonical_sizes, replace(allowed, library=False))
        return Choice(None, made.space, made.params, made.code, loaded, made.lender)

    def _load(self, code: Code) -> LoadedRecipe:
        binaries = {digest: self._binary(source) for digest, source in code.sources.items()}
        return LoadedRecipe(self._backend, code.recipe, binaries)

    def _binary(self, source: str) -> bytes:
        key = cache_key(source, asdict(DeviceIdentity.of(self._backend.device)))
        binary = read_entry(key)
        if binary is None:
            write_entry(key, binary := self._backend.compile(source))
        return binary
