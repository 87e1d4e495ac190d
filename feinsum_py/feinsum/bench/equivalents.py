"""What the compiling peers run for a program: a function written for them, else its translation."""

import runpy
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from feinsum.bench.translation import ArrayDialect, _Translated, translate, with_gaps
from feinsum.errors import ArgumentError
from feinsum.expr.program import Program, as_program
from feinsum.expr.spec import Spec


class Equivalents:
    """Equivalents are the functions of a Python file, which is run. docs/bench.md names them."""

    def __init__(self, path: Path | None = None) -> None:
        try:
            self._defined = runpy.run_path(str(path)) if path else {}
        except Exception as error:  # the file may raise anything
            raise ArgumentError(f"cannot run {path}: {type(error).__name__}: {error}") from error

    def function(self, spec: Spec, peer: str, dialect: ArrayDialect) -> _Translated:
        name = self._name_for(spec, peer)
        if name is None:
            return translate(as_program(spec.expr), spec.sizes, dialect, with_gaps(spec.data))

        def written(arguments: Mapping[str, Any]) -> list[Any]:
            results = self._defined[name](dialect.library, **arguments)
            return list(
                map(dialect.dense, results if type(results) in (tuple, list) else [results])
            )

        return written

    def torch_mode(self, spec: Spec) -> str:
        return str(self._defined.get("TORCH_MODES", {}).get(spec.name, "default"))

    def describe(self, spec: Spec, peer: str) -> dict[str, str]:
        if not isinstance(spec.expr, Program):
            return {}
        source = {"source": "written" if self._name_for(spec, peer) else "translated"}
        return source | {"mode": self.torch_mode(spec)} if peer == "torch" else source

    def _name_for(self, spec: Spec, peer: str) -> str | None:
        names = f"{spec.name}_{peer}", spec.name
        return next((name for name in names if callable(self._defined.get(name))), None)
