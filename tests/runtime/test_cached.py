"""Without a record of its own: borrowing from a neighbour, and the cache on disk."""

import gc
import pickle
from dataclasses import replace

import numpy as np
import pytest

import feinsum as fe
from feinsum.canonical import respell_like
from feinsum.runtime.cached import GENERATING
from feinsum.runtime.disk_cache import cache_folder
from running import assert_matches_numpy, make_einsum, random_inputs
from stored import store_default, store_point

DOT = make_einsum("i,i->", "x y")


def assert_right(expr, device, **sizes):
    inputs = random_inputs(expr, sizes)
    assert_matches_numpy(fe.compile(expr, device)(**inputs), expr, inputs)


def apply(rows, **extents):
    return make_einsum("ej,ij->ei", rows, j=3, i=4, **extents)


POINT = {"space": "direct", "params": {"threads": 64, "unroll": 16}}


@pytest.mark.parametrize(
    "expr", [apply("u M", e=777), apply("u M, v M, w M", e=1000), apply("u M, u N")], ids=str
)
def test_a_neighbour_lends_its_parameters(cpu, expr):
    store_default(cpu, apply("u M", e=1000), **POINT)
    route = fe.explain(expr, cpu).route
    assert route.description.startswith("borrowed, generated: direct(")
    assert "threads=64, unroll=16" in route.description
    assert "1000" in route.notes[-1]
    assert_right(expr, cpu, E=50)


def test_the_nearest_neighbour_whose_parameters_are_legal_lends(cpu):
    for elements, params in [(1000, {"order": "?"}), (5000, {"unroll": 16}), (90, {"unroll": 1})]:
        store_default(cpu, apply("u M", e=elements), space="direct", params=params)
    assert "unroll=16" in fe.explain(apply("u M", e=1100), cpu).route.description


def test_a_borrowed_point_is_generated_in_the_neighbours_order_of_operands(cpu):
    neighbour = make_einsum("ej,ij,i->ei", "u M d", e=1000, j=3, i=4)
    ours = make_einsum("ej,ij,i->ei", "u M d, u N d, u M c", e=1000, j=3, i=4)
    swapped = replace(neighbour, inputs=neighbour.inputs[::-1], rows=(neighbour.rows[0][::-1],))
    respelt = respell_like(ours, swapped)
    assert respelt.inputs == swapped.inputs
    assert respelt.rows == tuple(row[::-1] for row in ours.rows)
    store_default(cpu, neighbour)
    assert fe.explain(ours, cpu).route.description.startswith("borrowed")
    assert_right(ours, cpu)


def test_another_einsum_is_no_neighbour(cpu):
    store_default(cpu, apply("u M", e=1000), **POINT)
    other = make_einsum("ej,ij->ei", "u M", e=1000, j=3, i=5)
    assert fe.explain(other, cpu).route.description.startswith("untuned default")


def test_a_default_and_its_binary_are_cached(cpu, monkeypatch):
    assert_right(DOT, cpu, I=100)
    monkeypatch.delattr("feinsum.resolve.Resolver.default")
    monkeypatch.delattr("feinsum.backends.opencl.OpenCLBackend.compile")
    assert_right(DOT, cpu, I=130)
    with pytest.raises(AttributeError, match="default"):  # other allowances, other code
        fe.compile(DOT, cpu, scratch_bytes=0)(x=np.ones(100), y=np.ones(100))


def generations(caplog):
    count = sum(message.startswith("generated") for message in caplog.messages)
    caplog.clear()
    return count


def test_a_cached_program_lapses_only_when_one_of_its_parts_is_tuned(cpu, caplog):
    caplog.set_level("INFO", "feinsum")
    arrays = {"u": ("E", 3), "M": (4, 3)}
    program = fe.program("y[e,i] = 2 * sum(j, M[i,j] * u[e,j])", arrays=arrays)

    def generations_of_a_new_kernel():
        fe.compile(program, cpu).build({"E": 1000})
        return generations(caplog)

    assert generations_of_a_new_kernel() == 1
    store_point(cpu, DOT, **POINT)
    assert generations_of_a_new_kernel() == 0
    store_point(cpu, apply("u M", e=777), **POINT)
    assert generations_of_a_new_kernel() == 1


@pytest.mark.parametrize("deterministic", [False, True])
def test_one_kernel_serves_several_octaves_even_when_unpickled(cpu, caplog, deterministic):
    caplog.set_level("INFO", "feinsum")
    kernel = fe.compile(DOT, cpu, library=False, deterministic=deterministic)
    for length in (2000, 5000, 40_000):
        ones = np.ones(length)
        assert pickle.loads(pickle.dumps(kernel))(x=ones, y=ones)[0] == length
    assert generations(caplog) == 1


def test_a_damaged_cache_only_costs_time(cpu):
    assert_right(DOT, cpu, I=100)
    sound = {path: path.read_bytes() for path in cache_folder().glob("[!.]*")}
    for path, content in sound.items():
        path.write_bytes(content[:-2])
    assert_right(DOT, cpu, I=100)
    assert all(path.stat().st_size == len(content) for path, content in sound.items())


def test_a_cache_that_cannot_be_written_only_costs_time(cpu):
    cache_folder().write_text("a file in the folder's place")
    assert_right(DOT, cpu, I=100)


@pytest.mark.parametrize(("before", "during"), [(700, 50_000), (0, 0), (90_000, 90_000)])
def test_generating_leaves_the_garbage_collector_as_it_was(before, during):
    usual = gc.get_threshold()
    try:
        gc.set_threshold(before, 9, 8)
        with pytest.raises(ZeroDivisionError), GENERATING, GENERATING:
            raise ZeroDivisionError(seen := gc.get_threshold())
        assert (seen, gc.get_threshold()) == ((during, 9, 8), (before, 9, 8))
    finally:
        gc.set_threshold(*usual)
