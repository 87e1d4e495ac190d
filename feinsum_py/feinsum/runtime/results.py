"""The tuple that a program's kernel returns, whose entries are also its attributes."""

import unicodedata
from collections import namedtuple
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any


@lru_cache(1024)
def results_maker(names: tuple[str, ...]) -> Callable[[Iterable[Any]], tuple[Any, ...]]:
    """Return a function that makes named tuples, which JAX and PyTorch know how to look into."""
    respelt = [unicodedata.normalize("NFKC", name) for name in names]  # as Python reads `result.x`
    make_class: Any = namedtuple
    results = make_class("Results", respelt, rename=True)
    results.__reduce__ = lambda self: (_unpickle, (names, tuple(self)))
    for position, name in [*enumerate(names), *enumerate(respelt)]:
        if not hasattr(results, name):  # a keyword, or a name that begins with an underscore
            setattr(results, name, property(itemgetter(position)))
    return partial(tuple.__new__, results)


def _unpickle(names: tuple[str, ...], values: tuple[Any, ...]) -> tuple[Any, ...]:
    return results_maker(names)(values)
