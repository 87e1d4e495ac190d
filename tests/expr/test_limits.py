import itertools

import pytest

from feinsum.errors import LimitError
from feinsum.expr import array, batched_einsum, einsum, limits
from feinsum.expr.subscripts import index_names

X = array("x", 2)


def vectors(count):
    return einsum(",".join("i" * count), *[X] * count)


def distinct_indices(count, rank=1000):
    letters = "".join(itertools.islice(index_names(), count))
    terms = [letters[start : start + rank] for start in range(0, count, rank)]
    return einsum(",".join(terms) + "->", *(array(f"x{len(t)}", [2] * len(t)) for t in terms))


BUILDERS = {
    "axes": (limits.MAX_RANK, lambda n: array("x", [1] * n)),
    "rows": (limits.MAX_ROWS, lambda n: batched_einsum("i", [[X]] * n)),
    "operands": (limits.MAX_OPERANDS, vectors),
    "indices": (limits.MAX_INDICES, distinct_indices),
    "characters": (limits.MAX_SUBSCRIPT_CHARACTERS, lambda n: einsum("i".ljust(n), X)),
}


@pytest.mark.parametrize("what", BUILDERS)
def test_a_limit_is_the_most_that_is_accepted(what):
    limit, build = BUILDERS[what]
    build(limit)
    with pytest.raises(LimitError, match=f"too many {what}.*{limit:,}"):
        build(limit + 1)


@pytest.mark.parametrize(
    "build",
    [
        lambda: array("x", itertools.repeat(1)),
        lambda: batched_einsum("i", itertools.repeat([X])),
        lambda: batched_einsum("i", [itertools.repeat(X)]),
    ],
)
def test_endless_iterators_are_refused(build):
    with pytest.raises(LimitError):
        build()


def test_many_rows_of_many_operands_are_refused_before_they_are_read():
    rows = [[X] * 1000] + [None] * 5000
    with pytest.raises(LimitError, match="all rows together"):
        batched_einsum(",".join("i" * 1000), rows)
