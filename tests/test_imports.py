import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import feinsum

PACKAGE = Path(feinsum.__file__).parent


def test_imports_run_one_way():
    script = (
        "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout


def test_no_two_modules_import_each_other():
    """Imports within functions count, and so do longer cycles."""
    graph = grimp.build_graph("feinsum", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "feinsum.runtime" in imports["feinsum"]  # which is lazy
    TopologicalSorter(imports).prepare()  # raises CycleError, which lists the modules


def _classes_and_aliases(tree):
    """Yield each name, and whether it is a class's."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            yield node.name, True
    for node in tree.body:
        match node:
            case ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]):
                if re.match("_?[A-Z][a-z]", name):
                    yield name, False


def test_no_class_shares_its_name_with_a_class_or_a_type_alias():
    places, classes = defaultdict(list), set()
    for path in PACKAGE.rglob("*.py"):
        for name, is_class in _classes_and_aliases(ast.parse(path.read_bytes())):
            places[name.lstrip("_")].append(str(path.relative_to(PACKAGE)))
            if is_class:
                classes.add(name.lstrip("_"))
    assert "Kernel" in classes
    assert {name: places[name] for name in classes if len(places[name]) > 1} == {}


def test_importing_feinsum_loads_only_the_expressions():
    script = "import sys; old = set(sys.modules); import feinsum; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    libraries = {name.split(".")[0] for name in loaded} - sys.stdlib_module_names
    assert not libraries & {"jax", "loopy", "optuna", "pyopencl", "cupy", "torch", "yaml"}
    ours = {name.split(".")[1] for name in loaded if name.startswith("feinsum.")}
    assert ours == {"errors", "expr", "version"}


def test_every_public_name_resolves():
    assert all(getattr(feinsum, name).__name__ == name for name in feinsum.__all__)
