"""The figures of a search agree, however the clock drifts between the trials and the finals."""

import pytest

from feinsum.tuning.finals import Finalist, Shortlist
from feinsum.tuning.search.proposals import Candidate
from feinsum.tuning.workers.builder import Built
from stored import text_code


@pytest.mark.parametrize(("in_finals", "winner"), [(3.0, 0), (1.9, 5)])
def test_a_default_off_the_shortlist_is_timed_again_and_may_win(in_finals, winner):
    shortlist = Shortlist()
    for number in range(6):
        built = Built(text_code(f"// {number}"), {})
        finalist = Finalist(Candidate("toy", 1, {"n": number}), built, 1 + number / 10, False)
        shortlist.add(finalist)
    shortlist.default = finalist
    finalists = shortlist.hold_finals(
        lambda entered: [in_finals if one is finalist else 2 * one.seconds for one in entered]
    )
    assert finalists[0].candidate.params == {"n": winner}
    assert finalists[0].seconds <= shortlist.default.seconds == in_finals
    assert len(finalists) == 4 + bool(winner)
