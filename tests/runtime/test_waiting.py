"""What a caller is told of a build."""

import io
import re
import sys

import pytest

import feinsum as fe
from feinsum.runtime import waiting
from running import make_einsum

DOT = make_einsum("q,q->", "x y")


def stderr_of_two_builds(cpu, monkeypatch, is_terminal, patience):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(waiting, "_PATIENCE_SECONDS", patience)
    for _ in range(2):  # the second finds the cache
        fe.compile(DOT, cpu, library=False).build()
    return stream.getvalue()


def test_a_long_wait_shows_one_line_in_the_callers_names(cpu, monkeypatch):
    shown = stderr_of_two_builds(cpu, monkeypatch, True, 0)
    assert shown == "feinsum: building a kernel for q,q-> ...\n"


@pytest.mark.parametrize(("is_terminal", "patience"), [(False, 0), (True, 600)])
def test_pipes_and_short_waits_show_nothing(cpu, monkeypatch, caplog, is_terminal, patience):
    caplog.set_level("INFO", "feinsum")
    assert not stderr_of_two_builds(cpu, monkeypatch, is_terminal, patience)
    steps = [re.fullmatch(r"(\w+) a kernel for q,q-> in [\d.]+ s", m)[1] for m in caplog.messages]
    assert steps[0] == "generated"
    assert set(steps[1:]) == {"compiled"}
