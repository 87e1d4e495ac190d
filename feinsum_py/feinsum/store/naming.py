"""Showing workloads in users' names. A database has some of those; specs give the rest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from feinsum.canonical import CanonicalForm, canonical_form
from feinsum.expr.spec import Spec
from feinsum.store.contents import Contents
from feinsum.store.entries import Workload
from feinsum.store.expressions import StoredExpression
from feinsum.store.vocabulary import Vocabulary


class NamedWorkload(NamedTuple):
    name: str
    workload: Workload
    """Its sizes are in the user's names, so it is only fit to be shown."""
    definition: str
    vocabulary: Vocabulary
    """This puts parameters in the names that `definition` has."""


def named_workloads(contents: Contents, specs: Sequence[Spec]) -> list[NamedWorkload]:
    """Return the workloads of the specs, in their order. Without specs, name all by summaries."""
    if not specs:
        return list(map(_as_stored, contents.workloads))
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
            spec, named = specs[number], _with_names(workload, StoredExpression.of(form))
            numbered.append(
                (number, NamedWorkload(spec.name, named, str(spec.expr), Vocabulary.of(form)))
            )
    return [named for _, named in sorted(numbered, key=lambda pair: pair[0])]


def _as_stored(workload: Workload) -> NamedWorkload:
    stored = workload.latest.expression
    definition = stored.named_text(str(stored.expr))
    return NamedWorkload(
        stored.named_summary, _with_names(workload, stored), definition, Vocabulary()
    )


def _with_names(workload: Workload, expression: StoredExpression) -> Workload:
    sizes = expression.named_sizes(workload.latest.sizes)
    return Workload(
        [replace(study, expression=expression, sizes=sizes) for study in workload.studies],
        [replace(entry, record=replace(entry.record, sizes=sizes)) for entry in workload.records],
    )
