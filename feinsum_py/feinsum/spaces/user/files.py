"""This runs a user's file, and says where it went wrong.

A file is read once. Other processes and machines get that text, and never open the path.
"""

import hashlib
import inspect
import os
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Self, TypeAlias

from feinsum.errors import ArgumentError
from feinsum.spaces.user.interface import TransformSpace

SpaceLike: TypeAlias = str | os.PathLike[str] | type[TransformSpace]
"""A file stands for all the spaces in it."""

_DIGEST_LENGTH = 16
_RUNNING = threading.RLock()
_being_run: set["SpaceFile"] = set()


@dataclass(frozen=True)
class SpaceFile:
    path: str
    text: bytes = field(repr=False)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        try:
            found = Path(path).resolve()
            storable = os.fsencode(found).decode(errors="backslashreplace")
            return cls(storable, found.read_bytes())
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise ArgumentError(f"cannot read the space file {path}: {reason}") from error

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text).hexdigest()[:_DIGEST_LENGTH]

    def spaces(self) -> Mapping[str, type[TransformSpace]]:
        """Give the file's spaces by name. There is at least one."""
        with _RUNNING:
            if self in _being_run:
                raise ArgumentError(
                    "a space's file is run to find its spaces, so what it does as a script "
                    'belongs under `if __name__ == "__main__":`'
                )
            _being_run.add(self)
            try:
                return _spaces_in(self)
            finally:
                _being_run.remove(self)


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Turn whatever a user's code raises into an ArgumentError that names its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == path]
        cause = str(error)
        if isinstance(error, SyntaxError) and error.filename == path:
            lines, cause = [error.lineno], error.msg
        place = f"{path}:{lines[-1]}" if lines and lines[-1] else path
        raise ArgumentError(f"{place}: {type(error).__name__}: {cause}") from error


@cache
def _spaces_in(file: SpaceFile) -> Mapping[str, type[TransformSpace]]:
    module = _run(file)
    defined = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type)
        and issubclass(value, TransformSpace)
        and (value.__module__, value.__name__) == (module.__name__, name)
        and not name.startswith("_")
    }
    for name, space in defined.items():
        if inspect.isabstract(space) and not space.__subclasses__():
            missing = " and ".join(sorted(space.__abstractmethods__))
            raise ArgumentError(f"{file.path}: {name} must define {missing}")
    complete = {name: space for name, space in defined.items() if not inspect.isabstract(space)}
    if not complete:
        raise ArgumentError(
            f"{file.path} has no space: define a subclass of feinsum.TransformSpace"
        )
    return complete


def _run(file: SpaceFile) -> ModuleType:
    module = ModuleType(f"feinsum_space_{file.digest}")
    module.__file__ = file.path
    sys.modules[module.__name__] = module  # dataclasses look their module up
    with blaming(file.path), redirect_stdout(sys.stderr):  # standard output may be JSON
        exec(compile(file.text, file.path, "exec", dont_inherit=True), vars(module))
    return module


def path_of(space: type[TransformSpace]) -> str:
    """Give the path that a space's code says it is from. In a notebook, that is no file."""
    module = sys.modules.get(space.__module__)
    return getattr(module, "__file__", None) or space.transform.__code__.co_filename
