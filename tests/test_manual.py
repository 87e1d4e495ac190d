"""The code blocks of the manual and the README. docs/contributing.md has the convention."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import feinsum
from commands import output
from feinsum import errors
from feinsum.backends import find_device
from feinsum.expr.spec import load_specs
from feinsum.store import location
from tuning_runs import store_ceilings

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = ROOT / "database" / "feinsum.db"
PAGES = [ROOT / "README.md", ROOT / "database" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MEASUREMENTS = ROOT / "docs" / "performance.md"
"""Its commands say how its figures were made, and take far too long."""
BLOCK = re.compile(r"^(?:<!-- needs: (.*) -->\n)?```(\S*).*\n((?s:.*?))^```$", re.MULTILINE)
FILE_NAME = re.compile(r"# (\w+\.(py|yaml))\n")


class Block(NamedTuple):
    page: Path
    line: int
    need: str | None
    language: str
    text: str

    @property
    def commands(self):
        lines = self.text.replace("\\\n", "").splitlines()
        if self.language == "console":
            return [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
        return lines if self.language == "sh" else []


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    return [
        Block(page, text.count("\n", 0, found.start(3)), *found.groups())
        for found in BLOCK.finditer(text)
    ]


def compiled(block):
    """Padded, so that a traceback shows the line of the page."""
    return compile("\n" * block.line + block.text, block.page, "exec")


def run_python(block, namespace):
    exec(compiled(block), namespace)


def load_yaml(block, _):
    Path("block.yaml").write_text(block.text, encoding="utf-8")
    assert load_specs(Path("block.yaml"))


def run_commands(block, _):
    assert block.commands
    subprocess.run(["bash", "-ec", "\n".join(block.commands)], check=True, timeout=600)


RUNNERS = {"python": run_python, "yaml": load_yaml, "console": run_commands}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def readings():
    """Each page that has something to run, and once more with a GPU if it has use for one."""
    for page in (page for page in PAGES if page != MEASUREMENTS):
        needs = {block.need for block in blocks_of(page) if block.language in RUNNERS}
        if None in needs:
            yield pytest.param(page, False, id=name_of(page))
        if "gpu" in needs:
            yield pytest.param(page, True, id=f"{name_of(page)}-gpu", marks=pytest.mark.gpu)


@pytest.fixture
def _as_in_a_clone(tmp_path, monkeypatch):
    for folder in ("benchmarks", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("FEINSUM_SHIPPED_DB", str(SHIPPED))
    monkeypatch.setattr(location, "SHIPPED_DATABASE", SHIPPED)
    store_ceilings(find_device())


@pytest.mark.usefixtures("_as_in_a_clone")
@pytest.mark.parametrize(("page", "has_gpu"), list(readings()))
def test_a_page_runs_from_top_to_bottom(page, has_gpu):
    is_met = {None: True, "gpu": has_gpu, "shipped database": SHIPPED.exists(), "slurm": False}
    namespace = {"__name__": "__main__"}
    for block in blocks_of(page):
        if block.language in RUNNERS and is_met[block.need]:
            if named := FILE_NAME.match(block.text):
                Path(named[1]).write_text(block.text, encoding="utf-8")
            RUNNERS[block.language](block, namespace)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_what_is_not_run_is_at_least_well_formed(page):
    for block in blocks_of(page):
        assert block.language in {*RUNNERS, "sh", "text"} or block.language.startswith("{")
        if block.language == "python":
            compiled(block)
        for command in block.commands:
            if command.startswith("feinsum"):
                _, *arguments = shlex.split(command.replace("feinsum-tune", "feinsum tune"), True)
                assert "Usage" in output(*arguments, "--help")  # which refuses an unknown flag


def test_the_readme_links_to_every_page():
    linked = re.findall(r"\(docs/(\w+)\.md\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert set(linked) == {page.stem for page in ROOT.glob("docs/*.md")} - {"index"}


def test_the_reference_names_all_that_is_public():
    named = re.findall(r"`(\w+)", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"))
    public = {*feinsum.__all__, *(name for name in dir(errors) if name.endswith("Error"))}
    assert public <= set(named)
