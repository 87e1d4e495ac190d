"""This tells the parameters that shaped a schedule from those that did not."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeAlias, TypeVar, cast

from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Params, ParamValue

_PartT = TypeVar("_PartT")
PlannedParts: TypeAlias = dict[Hashable, dict[tuple[str, ...], dict[Hashable, tuple[Any, Params]]]]
"""These are parts of schedules: by their key, the parameters that they read, and those values."""


class ParameterReader:
    """A reader notes which parameters were asked for: the others do not affect the kernel.

    The readers of one space share the `parts` that they have planned.
    """

    def __init__(self, params: Params, parts: PlannedParts | None = None) -> None:
        self._params = params
        self._parts = {} if parts is None else parts
        self.used: dict[str, ParamValue] = {}

    def word(self, name: str) -> str:
        return str(self.used.setdefault(name, self._params[name]))

    def number(self, name: str, at_most: int | None = None) -> int:
        value = int(self._params[name])
        self.used[name] = value = value if at_most is None else min(value, at_most)
        return value

    def once(self, key: Hashable, plan: Callable[..., _PartT], *arguments: object) -> _PartT:
        """Give `plan(*arguments)`, which must follow from `key` and the parameters that it reads.

        A search changes few parameters at a time, so most parts of a schedule are known already.
        """
        known, value_of = self._parts.setdefault(key, {}), self._params.__getitem__
        for names, outcomes in known.items():
            if outcome := outcomes.get(tuple(map(value_of, names))):
                break
        else:
            others, self.used = self.used, {}
            try:
                outcome = plan(*arguments), self.used
            except IllegalScheduleError as reason:
                outcome = IllegalScheduleError(*reason.args), self.used  # without its frames
            names, self.used = tuple(self.used), others
            known.setdefault(names, {})[tuple(map(value_of, names))] = outcome
        part, read = outcome
        self.used.update(read)
        if isinstance(part, IllegalScheduleError):
            raise IllegalScheduleError(*part.args)
        return cast(_PartT, part)

    def essential(self, choices: Mapping[str, tuple[ParamValue, ...]]) -> Params:
        return {
            name: self.used[name]
            for name, values in choices.items()
            if name in self.used and len(values) > 1
        }
