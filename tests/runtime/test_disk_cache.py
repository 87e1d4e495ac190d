"""The cache's size, and what it drops."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from feinsum.errors import ArgumentError
from feinsum.runtime.disk_cache import cache_folder, cache_key, cache_limit, read_entry, write_entry

CONTENT = bytes(4000)


@pytest.fixture(autouse=True)
def _room_for_a_hundred(monkeypatch):
    monkeypatch.setenv("FEINSUM_CACHE_SIZE", str(100 * 4096))


def entries():
    return list(cache_folder().glob("[!.]*"))


def write_aged(number):
    write_entry(cache_key(number), CONTENT)
    os.utime(cache_folder() / cache_key(number), (number, number))


def test_it_keeps_to_its_size_and_drops_what_was_not_used(monkeypatch):
    walks, iterdir = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda path: walks.append(path) or iterdir(path))
    for number in range(300):
        write_aged(number)
        assert read_entry(cache_key(0)) == CONTENT
        assert len(entries()) <= 100
    assert read_entry(cache_key(1)) is None
    assert all(read_entry(cache_key(number)) for number in range(220, 300))
    assert len(walks) < 30


@pytest.mark.parametrize(("size", "left"), [("47K", 10), ("0", 0)])
def test_a_lower_size_holds_from_the_next_write(monkeypatch, size, left):
    for number in range(50):
        write_aged(number)
    monkeypatch.setenv("FEINSUM_CACHE_SIZE", size)
    write_entry(cache_key("one more"), CONTENT)
    assert len(entries()) == left


def test_an_entry_too_large_to_keep_drops_no_others():
    write_aged(1)
    write_entry(cache_key("huge"), CONTENT * 200)
    assert entries() == [cache_folder() / cache_key(1)]


def test_only_its_own_files_are_dropped():
    cache_folder().mkdir()
    notes, abandoned, fresh = (
        cache_folder() / name for name in ("notes.txt", f".{'a' * 32}.tmp", f".{'b' * 32}.tmp")
    )
    for file in (notes, abandoned, fresh):
        file.write_bytes(CONTENT * 200)
    for file in (notes, abandoned):
        os.utime(file, (0, 0))
    write_aged(1)
    assert [file.exists() for file in (notes, abandoned, fresh)] == [True, False, True]


def test_writers_and_readers_at_once_see_whole_entries_or_none():
    def write_and_read(number):
        write_entry(cache_key(number), CONTENT)
        return read_entry(cache_key(number - 85))

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(write_and_read, range(400))) == {CONTENT, None}
    assert len(entries()) < 125


@pytest.mark.parametrize(("text", "limit"), [("", 10**9), ("1.5 gb", 15 * 10**8), ("20M", 2e7)])
def test_sizes_have_units(monkeypatch, text, limit):
    monkeypatch.setenv("FEINSUM_CACHE_SIZE", text)
    assert cache_limit() == limit


@pytest.mark.parametrize("text", ["-1", "lots", "1e999"])
def test_a_bad_size_is_refused(monkeypatch, text):
    monkeypatch.setenv("FEINSUM_CACHE_SIZE", text)
    with pytest.raises(ArgumentError, match="FEINSUM_CACHE_SIZE"):
        read_entry(cache_key(1))
