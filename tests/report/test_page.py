import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from commands import output, run
from feinsum.store import Outcome, Trial
from running import H100
from stored import FORMAT_1, elsewhere, store, store_trials, text_code

RESULTS = Path(__file__).parents[2] / "benchmarks" / "results"
MARKUP = '</pre></title></svg><script>alert("&")</script>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self._texts = [], []
        self.feed(html)
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self._texts.append(data)

    def values(self, attribute):
        return [found[attribute] for _, found in self.tags if attribute in found]


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*arguments):
        assert output("report", *arguments) == "wrote feinsum-report.html\n"
        html = Path("feinsum-report.html").read_text()
        page = Page(html)
        assert not re.search(r"<(script|link|img|iframe)|url\(|@import", html)
        assert {link.removeprefix("#") for link in page.values("href")} <= set(page.values("id"))
        return page

    return write


def bench_file(path, **changes):
    times = {"tuned": {"seconds": 1e-3}, "default": {"seconds": 2e-3}, "jax": {"seconds": 4e-3}}
    case = {"name": "a", "family": "f", "fastest_peer": "jax", "measurements": times} | changes
    path.write_text(json.dumps({"device": {"name": MARKUP, "backend": "cuda"}, "cases": [case]}))
    return path


def test_an_empty_database(report, tmp_path):
    assert "Nothing is tuned yet" in report().text
    assert [path.name for path in tmp_path.iterdir()] == ["feinsum-report.html"]


def test_a_real_database_with_real_results(report):
    results = sorted(RESULTS.glob("h100-*.json"))[:2]
    page = report("--database", FORMAT_1, *(f"--bench={path}" for path in results))
    assert page.values("aria-label").count("Progress of the search") == 2
    assert "2 workloads on 1 device, and 10 trials" in page.text
    assert "33.85 us, 9.9 GFLOP/s" in page.text
    assert page.text.count("feinsum_kernel") == 2
    for path in results:
        for means in json.loads(path.read_text())["families"].values():
            assert f"{means['tuned_speedup']['value']:.2f}x" in page.text


def test_failures_are_counted_by_kind_and_a_search_may_have_no_winner(report):
    kinds = [Outcome.WRONG, Outcome.CRASHED, Outcome.WRONG, Outcome.WRONG]
    store_trials(
        H100, [Trial("a", 1, {}, kind, None, f"why {n > 0}") for n, kind in enumerate(kinds)]
    )
    text = report().text
    assert "wrong 3 75.0% why True crashed 1 25.0% why True" in text
    assert "no record" in text
    assert "No trial was timed" in text


def test_a_missing_kernel_file_and_missing_ceilings_are_told(report):
    store(H100).kernel_paths[0].unlink()
    assert re.search("No roofs are stored.*is missing", report().text)


def test_users_text_stays_text(report, tmp_path):
    device = elsewhere(H100, name=MARKUP, driver=MARKUP)
    store(device, params={MARKUP: MARKUP}, code=text_code(f"// {MARKUP} {{{{ 6 * 7 }}}}"))
    trials = [Trial("direct", 1, {MARKUP: n % 2}, Outcome.OK, 1.0 + n % 2) for n in range(40)]
    store_trials(device, [*trials, Trial(MARKUP, 1, {}, Outcome.WRONG, None, MARKUP)])
    results = bench_file(tmp_path / "a.json", name=MARKUP, family=MARKUP)
    text = report("--bench", results).text
    for shown in ("{} (cuda)", "direct({0}={0})", "// {} {{{{ 6 * 7 }}}}", "{} 100%", "{}: 4.00x"):
        assert shown.format(MARKUP) in text


def test_cases_without_a_tuned_time_or_a_peer_are_named(report, tmp_path):
    times = {"tuned": {"seconds": None}, "default": {"seconds": 2e-3}, "jax": {"seconds": 1e-3}}
    untuned = bench_file(tmp_path / "a.json", name="fresh", measurements=times)
    alone = bench_file(tmp_path / "b.json", name="alone", fastest_peer=None)
    text = report("--bench", untuned, "--bench", alone).text
    assert re.search(r"0\.50x jax.*default's counts: fresh\..*to compare: alone\.", text)


@pytest.mark.parametrize(
    "content", [None, "", "[]", '{"cases": [{}]}', pytest.param("[" * 100_000, id="deep")]
)
def test_a_bad_result_file_is_named(content, tmp_path):
    path = tmp_path / "given.json"
    if content is not None:
        path.write_text(content)
    result = run("report", "--bench", path, "--output", tmp_path / "a.html")
    assert result.exit_code == 2
    assert "given.json" in result.stderr
    assert not (tmp_path / "a.html").exists()
