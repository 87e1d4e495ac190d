"""A database holds no names. Specs give them."""

from collections.abc import Sequence

from feinsum.canonical import canonical_form
from feinsum.expr import Sizes
from feinsum.expr.spec import Spec
from feinsum.store.contents import Contents
from feinsum.store.entries import Workload


def named_workloads(contents: Contents, specs: Sequence[Spec]) -> list[tuple[str, Workload]]:
    """Those of the specs' einsums, in the specs' order. Without specs, all, by their summaries."""
    if not specs:
        return [(each.latest.expression.summary, each) for each in contents.workloads]
    by_key: dict[str, list[tuple[int, Sizes]]] = {}
    for number, spec in enumerate(specs):
        form = canonical_form(spec.expr)
        by_key.setdefault(form.key, []).append((number, form.canonical_sizes(spec.sizes)))
    numbered = []
    for workload in contents.workloads:
        if alike := by_key.get(workload.latest.key):
            at_its_sizes = (number for number, sizes in alike if sizes == workload.latest.sizes)
            numbered.append((next(at_its_sizes, alike[0][0]), workload))
    numbered.sort(key=lambda pair: pair[0])
    return [(specs[number].name, workload) for number, workload in numbered]
