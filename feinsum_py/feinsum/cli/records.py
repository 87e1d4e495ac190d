"""Tables of an expression's records, in the spec's own names."""

from collections.abc import Sequence

from feinsum.cli.tables import print_table
from feinsum.store import Record, format_seconds, format_settings
from feinsum.store.vocabulary import Vocabulary


def print_records(records: Sequence[Record], vocabulary: Vocabulary) -> None:
    """Print records whose times compare, fastest first."""
    rows = [
        (
            format_seconds(record.seconds),
            f"{record.gflops:,.1f}",
            format_percent(record.roofline_fraction),
            _describe_kernel(record, records[0], vocabulary),
        )
        for record in records
    ]
    print_table(("time", "GFLOP/s", "% of floor", "kernel"), rows, numeric=range(3))


def format_percent(fraction: float | None) -> str:
    return "-" if fraction is None else f"{100 * fraction:.0f}"


def _describe_kernel(record: Record, first: Record, vocabulary: Vocabulary) -> str:
    """Of a kernel like the first, give only the parameters that differ."""
    is_like_first = record.space == first.space and record.params.keys() >= first.params.keys()
    changes = {name: one for name, one in record.params.items() if one != first.params.get(name)}
    if is_like_first and changes and record.route == first.route:
        return f"like the first, with {format_settings(vocabulary.params(record.space, changes))}"
    point = vocabulary.point(record.space, record.params)
    hides_library = record.route == "library" and record.space != "library"
    return f"{point}, which calls the library" if hides_library else point
