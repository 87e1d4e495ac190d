"""Loading on a device the first of the resolver's answers that builds there."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from feinsum.backends import Backend, LoadedRecipe
from feinsum.canonical import CanonicalForm
from feinsum.errors import BuildError, warn_caller
from feinsum.expr import Sizes
from feinsum.expr.program import Program
from feinsum.plan.fusion.obstacles import sizes_that_prevent_fusion
from feinsum.recipe import Allowances, Code, Recipe, format_settings
from feinsum.runtime.cached import CachingResolver
from feinsum.runtime.disk_cache import cache_key, read_entry, write_entry
from feinsum.runtime.waiting import Subject, build_step, waiting_for
from feinsum.spaces.base import Resolution
from feinsum.store import DeviceIdentity, Record, StoredRecords


@dataclass(frozen=True)
class Choice:
    resolution: Resolution
    record: Record | None
    """This is the expression's own record in the caller's names, or None if none can be used."""
    loaded: LoadedRecipe


class Chooser:
    """A chooser builds each choice when it is first needed, and keeps it."""

    def __init__(
        self,
        form: CanonicalForm,
        backend: Backend,
        records: Sequence[Record],
        allowed: Allowances,
        stored: StoredRecords | None,
        is_steady: bool = False,
    ) -> None:
        self._form = form
        self._backend = backend
        self._allowed = allowed
        self._records = {replace(r, sizes=form.canonical_sizes(r.sizes)): r for r in records}
        self._resolver = CachingResolver(backend.device, stored, self._records, is_steady)
        self._built: dict[Recipe, LoadedRecipe | BuildError] = {}
        self._has_warned = False
        self._lock = threading.Lock()

    @property
    def notes(self) -> list[str]:
        """Say why each record that was regenerated or passed over was."""
        return list(self._resolver.notes.values())

    def choose(self, sizes: Sizes) -> Choice:
        """Choose for `sizes`, which are in the caller's names."""
        expr, canonical_sizes = self._form.expr, self._form.canonical_sizes(sizes)
        if isinstance(expr, Program):
            self._warn_of_unfused(expr, canonical_sizes)
        with waiting_for(expr), self._lock:
            for found in self._resolver.resolutions(expr, canonical_sizes, self._allowed):
                own = found.source.record if found.source and found.source.expr == expr else None
                if isinstance(built := self._build(found.code), LoadedRecipe):
                    return Choice(found, own and self._records[own], built)
                if own:
                    self._resolver.passed_over(own, str(built))
            self._built.pop(found.code.recipe)  # the cause, such as a full disk, may pass
        assert isinstance(built, BuildError)
        raise built

    def compile(self, sizes: Sizes) -> tuple[Recipe, dict[str, bytes]]:
        """Choose as `choose` does, but load nothing: a process needs no device for this."""
        expr, canonical_sizes = self._form.expr, self._form.canonical_sizes(sizes)
        for found in self._resolver.resolutions(expr, canonical_sizes, self._allowed):
            with suppress(BuildError):
                return found.code.recipe, compile_code(self._backend, found.code, expr)
        raise BuildError(f"no kernel for {expr.title} compiles on {self._backend.device}")

    def load(self, code: Code) -> LoadedRecipe:
        """Load code that was chosen elsewhere, or raise BuildError."""
        with waiting_for(self._form.expr), self._lock:
            if isinstance(built := self._build(code), LoadedRecipe):
                return built
            self._built.pop(code.recipe)
        raise built

    def _warn_of_unfused(self, program: Program, sizes: Sizes) -> None:
        if self._has_warned or not (names := sizes_that_prevent_fusion(program, sizes)):
            return
        self._has_warned = True
        values = {self._form.size_parameters[name]: sizes[name] for name in names}
        warn_caller(
            f"this program would be fused better if {' and '.join(values)} were no "
            f"size parameter: declare its arrays with {format_settings(values)} as a number"
        )

    def _build(self, code: Code) -> LoadedRecipe | BuildError:
        if code.recipe not in self._built:
            try:
                binaries = compile_code(self._backend, code, self._form.expr)
                self._built[code.recipe] = LoadedRecipe(self._backend, code.recipe, binaries)
            except BuildError as error:
                self._built[code.recipe] = error
        return self._built[code.recipe]


def compile_code(backend: Backend, code: Code, subject: Subject) -> dict[str, bytes]:
    """Return the binary of each source, from the disk if it was compiled before."""
    device = asdict(DeviceIdentity.of(backend.device))
    keys = {digest: cache_key(source, device) for digest, source in code.sources.items()}
    binaries = {digest: found for digest, key in keys.items() if (found := read_entry(key))}
    if missing := [digest for digest in keys if digest not in binaries]:
        with build_step("compiled", subject):
            compiled = backend.compile_all([code.sources[digest] for digest in missing])
        for digest, binary in zip(missing, compiled, strict=True):
            write_entry(keys[digest], binary)
            binaries[digest] = binary
    return binaries
