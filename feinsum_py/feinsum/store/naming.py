"""Showing workloads in users' names. A database has those of the sizes; specs give the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.expr.spec import Spec
from feinsum.store.contents import Contents
from feinsum.store.entries import Workload


def named_workloads(contents: Contents, specs: Sequence[Spec]) -> list[tuple[str, Workload]]:
    """Return the workloads of the specs, in their order. Without specs, name all by summaries."""
    if not specs:
        named = (_with_size_names(each, {}) for each in contents.workloads)
        return [(each.latest.expression.named_summary, each) for each in named]
    by_key: dict[str, list[tuple[int, CanonicalForm]]] = {}
    for number, spec in enumerate(specs):
        form = canonical_form(spec.expr)
        by_key.setdefault(form.key, []).append((number, form))
    numbered = []
    for workload in contents.workloads:
        if alike := by_key.get(workload.latest.key):
            at_its_sizes = (
                (number, form)
                for number, form in alike
                if form.canonical_sizes(specs[number].sizes) == workload.latest.sizes
            )
            number, form = next(at_its_sizes, alike[0])
            numbered.append((number, _with_size_names(workload, form.size_parameters)))
    numbered.sort(key=lambda pair: pair[0])
    return [(specs[number].name, workload) for number, workload in numbered]


def _with_size_names(workload: Workload, names: Mapping[str, str]) -> Workload:
    """Put its sizes under `names`, or else under the stored ones.

    It is then only fit to be shown.
    """
    stored = workload.latest.expression
    expression = replace(stored, size_names=names or stored.size_names)
    sizes = expression.named_sizes(workload.latest.sizes)
    return Workload(
        [replace(study, expression=expression, sizes=sizes) for study in workload.studies],
        [replace(entry, record=replace(entry.record, sizes=sizes)) for entry in workload.records],
    )
