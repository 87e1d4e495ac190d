"""Running `feinsum` within the test's process."""

from typer.testing import CliRunner

from feinsum.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def output(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout
