import pytest

from feinsum.tuning.turns import AT_ONCE, run_to_end, side_by_side


def search(name, turns, log):
    try:
        for _ in range(turns):
            log.append(name)
            yield [AT_ONCE]
        if name == "!":
            raise KeyError(name)
    finally:
        log.append(name.upper())


def test_a_search_starts_when_another_has_ended():
    log = []
    run_to_end(side_by_side((search(*one, log) for one in [("a", 1), ("b", 4), ("c", 1)]), 2))
    assert "".join(log) == "abAbbcbCB"


def test_a_fault_ends_the_others_too():
    log = []
    with pytest.raises(KeyError):
        run_to_end(side_by_side([search("a", 9, log), search("!", 1, log)], 2))
    assert "".join(log) == "a!a!A"
