"""What users of feinsum rely on, as plain data: its names, arguments, flags and keys.

`python tests/released/survey.py` pins them, from whichever feinsum it imports. Run it on a release.
"""

import inspect
import json
from importlib import import_module
from pathlib import Path

import typer

import feinsum as fe
from feinsum import cli, errors
from feinsum.canonical import canonical_form, family_key

FOLDER = Path(__file__).parent
MODULES = ("feinsum", "feinsum.bridge", "feinsum.testing", "feinsum.tuning")
RETURNED = ("feinsum.runtime.explanation.Explanation", "feinsum.store.DeviceIdentity")
"""Classes that users are handed but never make."""


def pinned(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def parameters(function):
    """A signature as a list of words. A parameter that may be left out ends in `=`."""
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("Ellipsis", "").replace(",", "").split()


def _members(owner, prefix):
    fields = getattr(owner, "__dataclass_fields__", ())
    for name in sorted({*dir(owner), *fields}):
        member = getattr(owner, name, None)
        if not name.startswith("_") or (name == "__call__" and inspect.isfunction(member)):
            yield f"{prefix}.{name}", parameters(member) if callable(member) else None


def _public_objects():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            if module is fe or name not in fe.__all__:
                yield f"{module.__name__}.{name}", getattr(module, name)
    for name in ("__version__", "tensordot", "transpose"):
        yield f"feinsum.{name}", getattr(fe, name)
    for name, error in inspect.getmembers(errors, inspect.isclass):
        yield f"feinsum.errors.{name}", error


def _is_error(value):
    return inspect.isclass(value) and issubclass(value, Exception)


def names():
    """Each public name, with its parameters if it is called."""
    found = {}
    for path, value in _public_objects():
        found[path] = parameters(value) if callable(value) and not _is_error(value) else None
        if inspect.isclass(value) and not _is_error(value):
            found |= dict(_members(value, path))
    for path in RETURNED:
        module, name = path.rsplit(".", 1)
        found |= dict(_members(getattr(import_module(module), name), name))
    return found


def error_bases():
    return {
        path: [base.__name__ for base in value.__mro__[1:-2]]
        for path, value in _public_objects()
        if _is_error(value)
    }


def _commands(command, words):
    if hasattr(command, "commands"):
        for name, inner in command.commands.items():
            yield from _commands(inner, f"{words} {name}")
        return
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    options = [one for one in command.params if one.param_type_name == "option"]
    yield (
        words,
        {
            "arguments": [one.name + "..." * (one.nargs < 0) for one in arguments],
            "flags": [
                flag + "=" * (not one.is_flag) + "..." * one.multiple
                for one in options
                for flag in (*one.opts, *one.secondary_opts)
            ],
            "required": [one.name for one in command.params if one.required],
        },
    )


def commands():
    """A flag that takes a value has `=`, and whatever may be repeated has `...`."""
    programs = {"feinsum": cli.main, "feinsum-tune": cli.tune_main}
    return {
        words: usage
        for name, program in programs.items()
        for words, usage in _commands(typer.main.get_command(program), name)
    }


def keys_of(case):
    """The key of an einsum or a program, and its family's."""
    declared = {}
    for name, text in case["arrays"].items():
        dtype, *shape = text.split()
        declared[name] = fe.array(name, [int(n) if n.isdigit() else n for n in shape], dtype)
    if "program" in case:
        expr = fe.program(case["program"], list(declared.values()), case.get("outputs"))
    else:
        rows = [[declared[name] for name in row.split()] for row in case["rows"]]
        expr = fe.batched_einsum(case["einsum"], rows)
    form = canonical_form(expr)
    return [form.key, family_key(form.expr)]


def _pin(name, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    _pin("names", names())
    _pin("errors", error_bases())
    _pin("commands", commands())
    _pin("keys", {name: case | {"keys": keys_of(case)} for name, case in pinned("keys").items()})
