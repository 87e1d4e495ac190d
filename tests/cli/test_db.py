import csv
import io
import json
import re

import pytest

from commands import output, run
from feinsum.expr import BatchedEinsum
from feinsum.store import Outcome, Trial, default_database_path
from running import H100
from stored import FORMAT_1, GRADIENT, elsewhere, files_under, records, store, store_trials

SPECS = """
- name: "[bold]product"
  subscripts: mk,kn->mn
  dtype: float32
  arrays: {X: [96, 80], Y: [80, 64]}
- {name: untuned, subscripts: "i->", arrays: {x: [5]}}
"""


def from_json(*arguments):
    return json.loads(output("db", *arguments, "--json"))


def test_list(tmp_path):
    assert output("db", "list") == f"nothing is tuned in {default_database_path()}\n"
    assert from_json("list") == []
    output("db", "merge", FORMAT_1)
    store_trials(H100, [Trial("direct", 1, {}, Outcome.WRONG)])
    unfinished, finished = output("db", "list").split("\n\n")
    assert re.match(r"(?s)on NVIDIA H100 .* - +- +- +0 +1\n.*N0=1000", unfinished)
    assert "\nac,cb->ab [a=96 b=64 c=80]" in finished
    assert re.search(r"33\.85 us +31 +cpu +4 +5\n", finished)
    (tmp_path / "specs.yaml").write_text(SPECS)
    (named,) = from_json("list", tmp_path / "specs.yaml")
    assert (named["name"], named["records"], named["best"]["space"]) == ("[bold]product", 4, "cpu")


@pytest.mark.parametrize("command", [("db", "list"), ("db", "list", "--json"), ("report",)])
def test_sizes_are_shown_in_the_users_names(command, tmp_path, monkeypatch):
    def shown(*arguments):
        text = output(*command, *arguments)
        return (tmp_path / "feinsum-report.html").read_text() if "report" in command else text

    def names(*arguments):
        prose = re.sub(r'(?s)<pre class="source">.*?</pre>', "", shown(*arguments))
        return set(re.findall(r"\b(N0|E|Cells)\b", prose))

    monkeypatch.chdir(tmp_path)
    (tmp_path / "spec.yaml").write_text(
        "{subscripts: 'xre,rij,ej->xei', rows: [[J, D, u], [J, D, v]], "
        "arrays: {J: [3, 3, Cells], D: [3, 4, 4], u: [Cells, 4], v: [Cells, 4]}}"
    )
    store(H100)
    output("db", "prune", "--output", "copy.db")
    assert names() == names("--database", "copy.db") == {"E"}
    assert names("spec.yaml") == names("spec.yaml", "--database", FORMAT_1) == {"Cells"}
    assert names("--database", FORMAT_1) == {"N0"}


def test_list_has_the_indices_of_whoever_tuned_it():
    store(H100)
    assert "ej,xre,rij->xei [e=E" in output("db", "list")


def test_list_spells_out_control_characters():
    store(elsewhere(H100, name="ü\x1b[2J"))
    assert "ü\\x1b[2J (cuda)" in output("db", "list")


def test_check():
    record = store(H100)
    assert output("db", "check").endswith(f"found no fault in {default_database_path()}\n")
    record.kernel_paths[0].rename(record.kernel_paths[0].with_name(f"{'0' * 64}.cu"))
    result = run("db", "check")
    assert result.exit_code == 1
    assert re.search(r"harmless: 1 file\nfault in records row 1: .* is missing\n", result.stdout)
    (fault,) = json.loads(run("db", "check", "--json").stdout)["faults"]
    assert (fault["table"], fault["id"]) == ("records", 1)


def test_merge_and_prune(tmp_path):
    assert "2 studies, 10 trials, 8 records, 1 set of ceilings" in output("db", "merge", FORMAT_1)
    assert from_json("merge", FORMAT_1)["added"]["records"] == 0
    before = files_under(tmp_path)
    assert output("db", "prune").startswith("would remove 6 records, 6 files\n")
    assert from_json("prune", "--keep", 3, "--drop-trials")["written"] is None
    assert files_under(tmp_path) == before
    assert from_json("prune", "--keep", 2, "--output", tmp_path / "b.db")["kept"]["records"] == 4
    assert (len(records()), len(records(tmp_path / "b.db"))) == (4, 2)
    assert output("db", "prune", "--yes", "--drop-trials").startswith("removed 10 trials, 6 rec")
    assert len(records()) == 1


def test_export_json():
    store(H100, 2e-3)
    record = store(H100, 1e-3)
    data = from_json("export")
    assert [(row["seconds"], row["current"]) for row in data["records"]] == [
        (2e-3, False),
        (1e-3, True),
    ]
    (path,) = data["records"][1]["kernel_paths"]
    assert (default_database_path().parent / path,) == record.kernel_paths
    assert records(expr=BatchedEinsum.from_json(data["einsums"][0]["expression"]))
    assert len(data["studies"]) == len(records(expr=GRADIENT)) + 1
    assert from_json("export", "--table", "studies") == data["studies"]


@pytest.mark.parametrize("table", ["records", "trials", "studies", "einsums", "ceilings"])
def test_csv_has_what_json_has(table, tmp_path):
    chosen = "export", "--database", FORMAT_1, "--table", table
    output("db", *chosen, "--output", tmp_path / "a.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text())))
    assert rows
    assert list(map(list, rows)) == list(map(list, from_json(*chosen)))
    assert output("db", "export", "--table", table, "--format", "csv").split() == [
        ",".join(rows[0])
    ]


def test_csv_holds_no_formula():
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "  =1"]
    messages = [*formulas, 'a,"b"\n=c ü']
    trials = [Trial("=space", 1, {"a": "=1"}, Outcome.WRONG, None, text) for text in messages]
    store_trials(elsewhere(H100, name="=cmd|x"), trials)
    text = output("db", "export", "--table", "trials", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    assert [row["message"] for row in rows] == [*(f"'{each}" for each in formulas), messages[-1]]
    assert (rows[0]["device"], rows[0]["space"]) == ("'=cmd|x", "'=space")
    assert json.loads(rows[0]["params"]) == {"a": "=1"}


@pytest.mark.parametrize(
    "command", ["db list", "db check", "db export", "db prune", "db prune --yes", "report"]
)
def test_a_mistyped_path_is_named_and_creates_nothing(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*command.split(), "--database", "folder/typo.db")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"error: there is no database at {tmp_path}/folder/typo.db\n"
    assert not list(tmp_path.iterdir())


def test_bad_arguments_change_nothing(tmp_path):
    store(H100)
    before = files_under(tmp_path)
    for arguments, cause in [
        (["db", "export", "--output", default_database_path()], "is a database"),
        (["report", "--output", default_database_path()], "is a database"),
        (["db", "export", "--output", tmp_path / "absent" / "a.json"], "cannot write"),
        (["db", "export", "--output", tmp_path], "cannot write"),
        (["db", "export", "--json", "--format", "csv"], "contradicts"),
        (["db", "prune", "--yes", "--output", tmp_path / "b.db"], "not both"),
        (["db", "check", "--sample", 3], "needs --run"),
    ]:
        result = run(*arguments)
        assert result.exit_code == 2
        assert cause in result.stderr
    assert files_under(tmp_path) == before
