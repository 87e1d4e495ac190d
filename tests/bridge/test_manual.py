import re
from pathlib import Path

from loopy_kernels import schedules_in


def test_the_worked_example():
    text = (Path(__file__).parents[2] / "docs" / "loopy.md").read_text()
    (example,) = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    exec(example, names := {})
    assert schedules_in(names["whole"])
    assert schedules_in(names["tuned"])
    assert (names["results"]["corner"] == names["results"]["new"][:, 0]).all()
