"""Nothing that the release offers may go, and its keys are in users' databases."""

import pytest

import feinsum as fe
from released import survey


def _split(words):
    """The parameters that may be given by position, those by name, and the catch-alls."""
    star = next((k for k, word in enumerate(words) if word.startswith("*")), len(words))
    slash = words.index("/") + 1 if "/" in words else 0
    positional = [word for word in words[:star] if word != "/"]
    named = [word for word in words[slash:] if not word.startswith("*")]
    return positional, named, {word.count("*") for word in words if word.strip("*") != word != "*"}


def takes_every_call(new, old):
    (new_order, new_names, new_rest), (old_order, old_names, old_rest) = _split(new), _split(old)
    added = new_order[len(old_order) :]
    return (
        len(new_order) >= len(old_order)
        and all(now in (then, f"{then}=") for now, then in zip(new_order, old_order, strict=False))
        and all(name in new_names or f"{name}=" in new_names for name in old_names)
        and all(word.endswith("=") or word in old for word in new_order + new_names)
        and old_rest <= new_rest
        and not (added and 1 in old_rest)  # it would take the first of *args
    )


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("a b= * c=", True),
        ("a= b= d= * e= c= **more", True),
        ("a b= c=", True),
        ("a * c=", False),
        ("a b=", False),
        ("b= a= * c=", False),
        ("a b * c=", False),
        ("a * b= c=", False),
        ("a / b= * c=", False),
        ("a b= * c= d", False),
    ],
)
def test_the_comparison_lets_only_additions_pass(new, is_kept):
    assert takes_every_call(new.split(), ["a", "b=", "*", "c="]) == is_kept


def test_no_name_or_argument_goes():
    now, then = survey.names(), survey.pinned("names")
    assert [name for name in then if name not in now] == []
    changed = {
        name: (old, now[name])
        for name, old in then.items()
        if old is not None and (now[name] is None or not takes_every_call(now[name], old))
    }
    assert changed == {}


def test_attributes_of_instances_stay(cpu):
    expr = fe.einsum("i->", fe.array("x", 3))
    kernel = fe.Kernel(expr, cpu)
    assert (kernel.expr, kernel.device) == (expr, cpu)
    with pytest.raises(fe.errors.ProgramError) as caught:
        fe.program("y[i] = x[i]\nz[i] = ?", [fe.array("x", 3)])
    assert (caught.value.line, caught.value.column) == (2, 8)


def test_errors_are_caught_as_before():
    now = survey.error_bases()
    for name, bases in survey.pinned("errors").items():
        assert set(bases) <= set(now[name]), name


def test_no_command_or_flag_goes():
    now = survey.commands()
    for command, old in survey.pinned("commands").items():
        new = now[command]
        assert new["arguments"][: len(old["arguments"])] == old["arguments"], command
        assert set(old["flags"]) <= set(new["flags"]), command
        assert set(new["required"]) <= set(old["required"]), command


@pytest.mark.parametrize("name", survey.pinned("keys"))
def test_keys_stay(name):
    case = survey.pinned("keys")[name]
    assert survey.keys_of(case) == case["keys"]
