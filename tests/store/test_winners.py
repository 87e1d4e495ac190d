import sqlite3
from contextlib import closing

from feinsum.canonical import canonical_form
from feinsum.store import default_database_path, location
from feinsum.store.winners import nearest_winners
from running import H100, make_einsum
from stored import elsewhere, store_point


def gradient(nodes=35, rows="J D u", dtypes="float64"):
    return make_einsum("xre,rij,ej->xei", rows, dtypes, x=3, r=3, i=nodes, j=nodes)


def found_for(expr):
    found = nearest_winners(canonical_form(expr).expr, {"N0": 100_000}, H100, None)
    return [winner.params["tag"] for winner in found]


def test_the_nearest_come_first():
    nearest_first = {
        "other size": (gradient(), H100, 400_000),
        "same architecture": (gradient(), elsewhere(H100), 100_000),
        "two rows": (gradient(rows="J D u, J D v"), H100, 100_000),
        "float32": (gradient(dtypes="float32"), H100, 100_000),
        "order 3": (gradient(20), H100, 100_000),
        "older": (gradient(), elsewhere(H100, name="Older", architecture="sm_80"), 100_000),
        "order 1": (gradient(4), H100, 100_000),
    }
    for tag in sorted(nearest_first):
        expr, device, size = nearest_first[tag]
        store_point(device, expr, "element", {"tag": tag}, size=size)
    assert found_for(gradient()) == list(nearest_first)


def test_only_the_winner_of_the_same_structure_counts():
    store_point(H100, gradient(20), "element", {"tag": "beaten"}, seconds=2.0)
    store_point(H100, gradient(20), "element", {"tag": "winner"}, seconds=1.0)
    transposed = make_einsum("xre,rij,je->xei", "J D u", x=3, r=3, i=35, j=35)
    store_point(H100, transposed, "element", {"tag": "transposed"})
    assert found_for(gradient()) == ["winner"]


def test_the_shipped_database_counts_and_no_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(location, "SHIPPED_DATABASE", shipped := tmp_path / "shipped.db")
    store_point(H100, gradient(20), "element", {"tag": "shipped"}, database=shipped)
    assert found_for(gradient()) == ["shipped"]
    assert not default_database_path().exists()


def test_malformed_rows_are_passed_over():
    for nodes in (4, 10, 20):
        store_point(H100, gradient(nodes), "element", {"tag": nodes})
    with closing(sqlite3.connect(default_database_path())) as sql, sql:
        sql.execute("UPDATE einsums SET expression = '{' WHERE id = 1")
        sql.execute("UPDATE records SET params = '[]' WHERE id = 2")
    assert found_for(gradient()) == [20]
