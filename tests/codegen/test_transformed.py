"""Ordinary loopy schedules, on our launches of one dimension."""

import json
import shutil
import subprocess

import loopy as lp
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.codegen.transformed import emit_transformed, plain_kernel
from feinsum.errors import IllegalScheduleError
from feinsum.recipe import Recipe
from feinsum.testing import check_space
from running import H100, make_einsum

PRODUCT = make_einsum("ik,kj->ij", "A B")
BATCH = make_einsum("bik,bkj->bij", "A B, A C", "float32", k=5, j=6)


def tiled(t_unit, roles):
    (i, j), (k,) = roles.output, roles.summed
    t_unit = lp.split_iname(t_unit, i, 4, outer_tag="g.1", inner_tag="l.1")
    t_unit = lp.split_iname(t_unit, j, 8, outer_tag="g.0", inner_tag="l.0")
    t_unit = lp.split_iname(t_unit, k, 8)
    for name, indices in roles.arrays.items():
        t_unit = lp.add_prefetch(
            t_unit,
            name,
            [f"{index}_inner" for index in indices],
            fetch_outer_inames=f"{i}_outer,{j}_outer,{k}_outer",
            default_tag="l.auto",
        )
    return t_unit


def three_axes(t_unit, roles):
    for axis, index in enumerate(reversed(roles.output)):
        tags = {"outer_tag": f"g.{axis}", "inner_tag": f"l.{axis}"}
        t_unit = lp.split_iname(t_unit, index, 4 - axis, **tags)
    return t_unit


def in_registers(t_unit, roles):
    first = roles.output[0]
    t_unit = lp.split_iname(t_unit, first, 3, inner_tag="ilp")
    t_unit = lp.split_iname(t_unit, f"{first}_outer", 5, outer_tag="g.0", inner_tag="l.0")
    return lp.split_iname(t_unit, roles.summed[0], 2, inner_tag="unr")


def in_vectors(t_unit, roles):
    first, last = roles.output
    t_unit = lp.split_iname(t_unit, first, 8, outer_tag="g.0")
    return lp.split_iname(t_unit, last, 4, inner_tag="vec")


def with_slabs(t_unit, roles):
    return lp.split_iname(
        t_unit, roles.output[0], 8, outer_tag="g.0", inner_tag="l.0", slabs=(0, 1)
    )


def strided(t_unit, roles):
    t_unit = lp.split_iname(t_unit, roles.output[0], 4, inner_tag="l.0")
    return lp.split_iname(t_unit, f"{roles.output[0]}_outer", 3, inner_tag="g.0")


def threads_share_a_sum(t_unit, roles):
    (i,), (k,) = roles.output, roles.summed
    t_unit = lp.split_iname(lp.tag_inames(t_unit, {i: "g.0"}), k, 4, inner_tag="l.0")
    t_unit = lp.split_reduction_inward(t_unit, f"{k}_outer")
    return lp.realize_reduction(t_unit)


def two_launches(t_unit, roles):
    (e, i), name = roles.output, next(n for n, on in roles.arrays.items() if roles.element in on)
    t_unit = lp.add_prefetch(
        t_unit,
        name,
        roles.arrays[name],
        dim_arg_names=["row", "column"],
        temporary_address_space=lp.AddressSpace.GLOBAL,
        fetch_outer_inames=frozenset(),
        default_tag=None,
    )
    [row] = [iname for iname in t_unit.default_entrypoint.all_inames() if iname.endswith("row")]
    return lp.tag_inames(t_unit, {row: "g.0", e: "g.0", i: "l.0"})


def untouched(t_unit, roles):
    return t_unit


def space_of(schedule):
    class OneSchedule(fe.TransformSpace):
        def parameters(self):
            return {}

        def transform(self, t_unit, params):
            return schedule(t_unit, self.roles)

    return OneSchedule


def generate(schedule, expr, device):
    expr = canonical_form(expr).expr
    space = space_of(schedule)(expr, dict.fromkeys(expr.size_parameters, 9), device)
    return emit_transformed(space.transform(plain_kernel(expr, device), {}), expr, device)


CASES = {
    "tiles in local memory": (tiled, PRODUCT),
    "three axes": (three_axes, BATCH),
    "registers": (in_registers, make_einsum("ik,kj->ij", "A B", "complex64", j=3)),
    "vectors": (in_vectors, make_einsum("ij,ej->ei", "M u", i=8, j=3)),
    "slabs": (with_slabs, make_einsum("ij,j->i", "A x", "float16", j=7)),
    "a fixed grid": (strided, make_einsum("ij,j->i", "A x", {"A": "int8", "x": "int16"}, j=7)),
    "a parallel sum": (threads_share_a_sum, make_einsum("ik,k->i", "A x", k=19)),
    "a global barrier": (two_launches, make_einsum("ij,ej->ei", "M u", i=3, j=4)),
    "no schedule": (untouched, make_einsum("e,,e->", "x s y", "bfloat16")),
    "bools": (with_slabs, make_einsum("ij,j->i", "A x", "bool", j=3)),
}


@pytest.mark.parametrize("case", CASES)
def test_a_schedule_matches_numpy(device, case):
    schedule, expr = CASES[case]
    assert check_space(space_of(schedule), expr, device, points=1)


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
def test_cuda_compiles(tmp_path):
    [source] = generate(tiled, make_einsum("ik,kj->ij", "A B", "complex64"), H100).sources.values()
    path = tmp_path / "kernel.cu"
    path.write_text(source)
    subprocess.run(["nvcc", "-arch=sm_90", "-cubin", path], cwd=tmp_path, check=True)
    assert b"feinsum_kernel" in path.with_suffix(".cubin").read_bytes()


def test_a_grid_of_several_sizes_is_stored(cpu):
    recipe = generate(three_axes, BATCH, cpu).recipe
    assert Recipe.from_json(json.loads(json.dumps(recipe.to_json()))) == recipe
    [launch] = recipe.launches
    assert (launch.threads, launch.grid.blocks({"N0": 7, "N1": 7})) == (4 * 3 * 2, 2 * 3 * 4)


def prefetch_all(t_unit, roles):
    space = lp.AddressSpace.LOCAL
    t_unit = lp.tag_inames(t_unit, {roles.output[0]: "l.0"})
    name, indices = max(roles.arrays.items(), key=lambda item: len(item[1]))
    return lp.add_prefetch(t_unit, name, indices, temporary_address_space=space, default_tag=None)


@pytest.mark.parametrize(
    ("schedule", "extents", "reason"),
    [
        (lambda t, r: lp.tag_inames(t, {r.output[0]: "l.0"}), {"i": 2000}, "2000 threads"),
        (lambda t, r: lp.tag_inames(t, {r.output[0]: "l.0"}), {}, "fixed length"),
        (prefetch_all, {"i": 100}, "80,000 bytes of local memory"),
    ],
)
def test_what_cannot_be_launched_is_illegal(schedule, extents, reason):
    with pytest.raises(IllegalScheduleError, match=reason):
        generate(schedule, make_einsum("ij,j->i", "A x", j=100, **extents), H100)
