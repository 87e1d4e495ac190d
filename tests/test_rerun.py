import json
import re
from dataclasses import replace

from commands import output, run
from feinsum.recipe import Code, source_digest
from feinsum.store import read_code
from stored import elsewhere, store, store_runnable


def with_body(code, body):
    """The same launch of a kernel that only does `body`."""
    (launch,), (source,) = code.recipe.steps, code.sources.values()
    heading = re.search(r"__kernel .*feinsum_kernel\(.*\)", source)[0]
    source = f"{heading} {{ {body} }}"
    steps = (replace(launch, kernel=source_digest(source)),)
    return Code(replace(code.recipe, steps=steps), {source_digest(source): source})


def test_each_record_gets_its_verdict_whatever_the_others_do(cpu):
    right = read_code(store_runnable(cpu, 9e-3))
    store(cpu, 1e-3, params={"a": 1}, code=with_body(right, "*(__global volatile int *) 8 = 1;"))
    store(cpu, 2e-3, params={"a": 2}, code=with_body(right, ""))
    store(cpu, 3e-3, params={"a": 3}, code=with_body(right, "nonsense"))
    store_runnable(cpu, 4e-3, space="antigravity:Space")
    store(elsewhere(cpu, architecture="other"))
    store_runnable(cpu, elements=10**12)
    result = run("db", "check", "--run", "--json")
    assert result.exit_code == 1
    report = json.loads(result.stdout)
    runs = sorted(report["runs"], key=lambda each: each["id"])
    expected = [
        "right: regenerated to the same code",
        "failed: the process died",
        "failed: part of row 0 was not written",
        "failed: BuildError",
        "right: not regenerated, because there is no space 'antigravity:Space'",
        "not_run: no device here can run the kernels of Imagined 9000",
        "not_run: the arrays need",
    ]
    for found, start in zip(runs, expected, strict=True):
        assert f"{found['verdict']}: {found['detail']}".startswith(start)
    assert [fault["id"] for fault in report["faults"]] == [2, 3, 4]


def test_a_sample_is_of_what_can_run(device):
    for elements in (10, 20, 30):
        store_runnable(device, elements=elements)
        store(elsewhere(device, architecture="other"), elements=elements)
    text = output("db", "check", "--run", "--sample", 1)
    assert "\nnot run: 3 records (no device here" in text
    assert "\nright: 1 record (regenerated to " in text


def test_a_record_that_outlasts_the_timeout_fails(cpu):
    endless = with_body(read_code(store_runnable(cpu)), "volatile int go = 1; while (go);")
    store_runnable(cpu, code=endless)
    result = run("db", "check", "--run", "--timeout", 1)
    assert result.exit_code == 1
    assert "fault in records row 2: no answer within 1 s" in result.stdout
