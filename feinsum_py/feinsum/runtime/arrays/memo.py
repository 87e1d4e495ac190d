"""Finding again what was prepared for arrays like these."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

from feinsum.runtime.arrays import DESCRIBERS, Description, matcher_of
from feinsum.runtime.arrays.kind import Matcher, matches_nothing

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")

_shape_of = attrgetter("shape")


@dataclass(slots=True)
class _MemoEntry(Generic[_Value]):
    value: _Value
    is_seen: bool = False
    matches: Matcher | None = None


class Memo(Generic[_Key, _Value]):
    """A memo remembers `prepare(key, *descriptions)`.

    To describe arrays takes longer than to launch a kernel. So the latest entry for their shapes
    is tried first, by the quick test that the arrays' library has.
    """

    def __init__(self, prepare: Callable[..., _Value], capacity: int) -> None:
        def enter(key: _Key, *descriptions: Description) -> _MemoEntry[_Value]:
            return _MemoEntry(prepare(key, *descriptions))

        self._entries = lru_cache(capacity)(enter)
        self._latest: dict[Hashable, tuple[Matcher, _Value]] = {}
        self._capacity = capacity

    def find(self, key: _Key, arrays: Sequence[Any]) -> _Value:
        latest = self._latest.get(_sketch(key, arrays)) if self._latest else None
        if latest is not None and latest[0](arrays):
            return latest[1]
        entry = self._entries(key, *[DESCRIBERS[type(one)](one) for one in arrays])
        if not entry.is_seen:  # a matcher is slow to make, and many shapes come only once
            entry.is_seen = True
            return entry.value
        if entry.matches is None:
            entry.matches = matcher_of(arrays)
        if entry.matches is not matches_nothing:
            if latest is None and len(self._latest) >= self._capacity:
                self._latest.clear()
            self._latest[_sketch(key, arrays)] = entry.matches, entry.value
        return entry.value

    def cache_clear(self) -> None:
        self._entries.cache_clear()
        self._latest.clear()


def _sketch(key: Hashable, arrays: Sequence[Any]) -> Hashable:
    try:
        return key, *map(_shape_of, arrays)
    except (AttributeError, RuntimeError):  # it is no array, or a nested tensor
        return None
