import os
from pathlib import Path

import pytest

from feinsum.device import Feature
from feinsum.errors import ArgumentError
from feinsum.spaces.registry import SPACES
from feinsum.testing import SpaceCheckError, check_space
from own_spaces import TRANSFORM_LINE, WRONG, write_space
from programs import CASES
from running import make_einsum, points_on
from toy_spaces import PRODUCT, Toy

MATRICES = make_einsum("ek,kj->ej", "A B", j=22, k=13)
WORK = {
    "cpu": MATRICES,
    "element": make_einsum("xre,rij,ej->xei", "J D u, J D v", x=2, r=2, i=3, j=3),
    "tiled": MATRICES,
    "warpgroup": make_einsum("ek,kl,lj->ej", "A B C", "float16", j=16, k=24, l=12),
    "rearranged": make_einsum("ekc,jkc->ejc", "A B", "float16", c=3, j=16, k=24),
    "reduction": make_einsum("ej,e->j", "A x", j=3),
    "transpose": make_einsum("ef->fe", "A"),
    "library": make_einsum("ek,kj->je", "A B", j=40, k=50),
    "direct": make_einsum("ef,f,j->je", "A x y", j=3),
    "chain": make_einsum("ef,fg,g->e", "A B x"),
    "onchip": CASES["softmax"].program,
    "lines": CASES["softmax"].program,
    "incache": CASES["softmax"].program,
    "fused_cpu": CASES["scaled_product"].program,
    "fused_element": CASES["lift"].program,
    "fused_tiled": CASES["gated_product"].program,
    "fused_reduction": CASES["norm"].program,
    "grouped": CASES["nearest"].program,
}


@pytest.mark.parametrize("name", SPACES)
def test_every_built_in_space_passes(name, device):
    if name in ("cpu", "fused_cpu", "incache") and device.kind != "cpu":
        pytest.skip("it is for CPUs")
    if name == "library" and (device.backend, device.kind) == ("opencl", "gpu"):
        pytest.skip("OpenCL has no library on a GPU")
    is_older = device.kind == "gpu" and Feature.WARPGROUPS not in device.features
    if name in ("warpgroup", "rearranged") and is_older:
        pytest.skip("it needs Hopper")
    assert check_space(name, WORK[name], device, points=points_on(device))


def test_a_file_is_checked_at_the_same_legal_points_each_time(tmp_path, cpu):
    parameters = '{"tile": range(1, 40)}'
    path = write_space(tmp_path / "mine.py", parameters=parameters, legal='params["tile"] % 2')
    first, second = (check_space(path, PRODUCT, cpu, points=3, seed=5) for _ in range(2))
    assert first == second
    assert [point["tile"] % 2 for point in first] == [1, 1, 1]
    assert "opt-disable" not in os.environ.get("PYOPENCL_BUILD_OPTIONS", "")


def test_the_manuals_space_passes(tmp_path, cpu):
    manual = (Path(__file__).parents[2] / "docs" / "spaces.md").read_text()
    (path := tmp_path / "strips.py").write_text(manual.split("```python")[1].split("```")[0])
    assert check_space(path, WORK["element"], cpu, points=1)


def test_a_failure_names_the_point_and_can_be_replayed(tmp_path, cpu):
    first = f"if self.device.kind == 'gpu' and params['tile'] == 4: {WRONG}"
    path = write_space(tmp_path / "mine.py", parameters='{"tile": [16, 4]}', first=first)
    message = r"Tiles@\w+ fails with \(tile=4\) at E=\d+ on \S+ as a GPU, seed 0: .*row 0"
    with pytest.raises(SpaceCheckError, match=message) as failure:
        check_space(path, PRODUCT, cpu)
    with pytest.raises(SpaceCheckError) as again:
        check_space(path, PRODUCT, cpu, points=[failure.value.params])
    assert again.value.sizes == failure.value.sizes


@pytest.mark.parametrize("kind", ["whole_tiles", "overrun", "imprecise"])
def test_subtle_faults_are_found(kind, cpu):
    faulty = type("Faulty", (Toy,), {"kinds": (kind,)})
    with pytest.raises(SpaceCheckError, match=f"kind={kind}"):
        check_space(faulty, PRODUCT, cpu)


def test_an_exception_in_a_transformation_is_a_failure(tmp_path, cpu):
    path = write_space(tmp_path / "mine.py", first="1 / 0")
    with pytest.raises(SpaceCheckError, match=f"tile=.*py:{TRANSFORM_LINE}: ZeroDivisionError"):
        check_space(path, PRODUCT, cpu)


def test_checking_nothing_is_no_success(tmp_path, cpu):
    with pytest.raises(ArgumentError, match="transpose does not apply"):
        check_space("transpose", PRODUCT, cpu)
    with pytest.raises(ArgumentError, match="points must be"):
        check_space("direct", PRODUCT, cpu, points=[])
    with pytest.raises(ArgumentError, match="is not legal: the direct space has no threads=7"):
        check_space("direct", PRODUCT, cpu, points=[{"threads": 7}])
    with pytest.raises(SpaceCheckError, match=r"no legal point.*1000000 threads"):
        check_space(write_space(tmp_path / "a.py", parameters='{"tile": [10**6]}'), PRODUCT, cpu)
