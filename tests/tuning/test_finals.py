"""The figures of a search agree, however the clock drifts between the trials and the finals."""

import random
from dataclasses import replace

import pytest

from feinsum.tuning import Result
from feinsum.tuning.finals import Finalist, Shortlist
from feinsum.tuning.search.proposals import Candidate
from feinsum.tuning.workers.builder import Built
from running import H100
from stored import store, text_code


def entrant(number, seconds, source=None):
    built = Built(text_code(f"// {number if source is None else source}"), {})
    return Finalist(Candidate("toy", 1, {"n": number}), built, seconds, False)


@pytest.mark.parametrize(("in_finals", "winner"), [(3.0, 0), (1.9, 5)])
def test_a_default_off_the_shortlist_is_timed_again_and_may_win(in_finals, winner):
    shortlist = Shortlist()
    for number in range(6):
        shortlist.add(finalist := entrant(number, 1 + number / 10))
    shortlist.default = finalist
    finalists = shortlist.hold_finals(
        lambda entered: [in_finals if one is finalist else 2 * one.seconds for one in entered]
    )
    assert finalists[0].candidate.params == {"n": winner}
    assert finalists[0].seconds <= shortlist.default.seconds == in_finals
    assert len(finalists) == 4 + bool(winner)


def test_the_winner_is_never_slower_than_the_default():
    for seed in range(1000):
        check_random_finals(random.Random(seed))


def check_random_finals(draw):
    """Points may share their code, the clock may drift far, and a kernel may fault."""
    entrants = [
        entrant(n, draw.uniform(1, 5), draw.randrange(6)) for n in range(draw.randint(1, 8))
    ]
    shortlist, faulty = Shortlist(), draw.choice([None, *entrants])
    for one in entrants:
        shortlist.add(one)
    shortlist.default = default = entrants[0]
    drift = draw.choice([0.2, 1, 5])

    def compare(entered):
        if faulty and any(map(faulty.is_like, entered)):
            return None
        return [drift * draw.uniform(0.7, 1.3) * one.seconds for one in entered]

    finalists = shortlist.hold_finals(compare)
    assert shortlist.default or (faulty and faulty.is_like(default))
    if finalists and shortlist.default:
        assert finalists[0].seconds <= shortlist.default.seconds
        assert finalists[0].seconds == shortlist.default.seconds or not default.is_like(
            finalists[0]
        )


@pytest.mark.parametrize(("late_best", "default"), [(2.0, 3.0), (4.0, 5.0)])
def test_a_chains_first_default_counts_unless_later_turns_are_slower(late_best, default):
    record = store(H100, 1.0)
    early = Result((record,), (), 3.0, 1.0, "seconds", steps=(record,))
    late = Result((replace(record, seconds=late_best),), (), late_best + 1, 1.0, "seconds")
    assert early.followed_by(late).default_seconds == default
