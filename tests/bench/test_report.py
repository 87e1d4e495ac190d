import pytest

from feinsum.bench import Report, summary
from feinsum.bench.report import Case, Measurement, Status
from feinsum.plan import Work


def case(name, **seconds):
    measurements = {
        library: Measurement(Status.EXECUTED, samples=(time,) * 5)
        if time
        else Measurement(Status.FAILED, "broke")
        for library, time in seconds.items()
    }
    return Case(name, "family", "i->i", {}, Work(1, 1, "float64"), 1.0, measurements)


def test_geomeans_use_the_fastest_peer_and_say_when_cases_are_missing(cpu):
    cases = [
        case("a", tuned=2.0, library_free=4.0, default=4.0, torch=4.0, jax=40.0),
        case("b", tuned=2.0, library_free=4.0, default=4.0, torch=None, jax=16.0),
        case("c", tuned=None, library_free=None, default=4.0, torch=8.0, jax=9.0),
    ]
    report = Report(cpu, ["a", "b", "c"], cases=cases)
    _, [row] = summary.family_table(report)
    assert row[:4] == ["family", "3", "50 (of 2)", "25"]
    assert row[5:] == ["4.00x (of 2)", "2.00x (of 2)", "2.00x"]
    assert "torch failed: broke (b)" in summary.notes(report)
    assert report.has_failures


@pytest.mark.parametrize(
    ("samples", "noisy"), [((1, 1, 1.01, 1, 9), False), ((1, 1.1, 1.2, 1.3, 1.4), True)]
)
def test_one_outlier_is_not_noise_but_a_wide_spread_is(samples, noisy):
    assert Measurement(Status.EXECUTED, samples=samples).noisy == noisy
