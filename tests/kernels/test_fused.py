import random

import numpy as np
import pytest

from feinsum.canonical import canonical_form
from feinsum.plan.fusion import FusionLevel
from feinsum.spaces.fused import (
    FusedCpuSpace,
    FusedElementSpace,
    FusedReductionSpace,
    FusedTiledSpace,
)
from feinsum.spaces.grouped import GroupedSpace
from feinsum.spaces.onchip import OnChipSpace
from programs import CASES, SIZES, Case, check_program_code
from running import H100, open_space, random_point, spaces_for

CHAINS = ["lift", "runge_kutta", "curl", "laplacian", "network", "softmax"]


def at_random(kind, device, seed, **fixed):
    def generate(program, sizes):
        space = kind(program, sizes, device)
        assert space.applies()
        return space.generate(random_point(space, random.Random(seed), largest=16) | fixed)

    return generate


@pytest.mark.parametrize("name", CHAINS)
def test_a_chain_is_one_kernel_on_chip(name, gpu_like):
    generate = at_random(OnChipSpace, gpu_like, CHAINS.index(name))
    recipe = check_program_code(gpu_like, CASES[name], generate, SIZES).recipe
    assert (len(recipe.steps), recipe.scratch) == (1, ())


@pytest.mark.gpu
@pytest.mark.parametrize("name", CHAINS)
@pytest.mark.parametrize("seed", range(10, 13))
def test_chains_on_a_gpu(name, seed, cuda):
    check_program_code(cuda, CASES[name], at_random(OnChipSpace, cuda, seed), SIZES | {"E": 4321})


@pytest.mark.parametrize(
    ("kind", "name", "fixed"),
    [
        (FusedElementSpace, "lift", {"output": "shared"}),
        (FusedElementSpace, "curl", {}),
        (FusedTiledSpace, "gated_product", {}),
        (FusedTiledSpace, "scaled_product", {"output": "global", "fill": 2}),
        (FusedTiledSpace, "shortest_paths", {}),
        (FusedReductionSpace, "norm", {"fill": 1}),
    ],
)
def test_a_plain_schedule_carries_producers_and_an_epilogue(kind, name, fixed, gpu_like):
    check_program_code(gpu_like, CASES[name], at_random(kind, gpu_like, 0, **fixed), SIZES)


@pytest.mark.parametrize("name", ["lift", "scaled_product"])
def test_so_does_a_cpu_schedule(name, cpu):
    code = check_program_code(cpu, CASES[name], at_random(FusedCpuSpace, cpu, 0), SIZES)
    assert len(code.recipe.steps) == 1


def test_an_epilogue_waits_for_the_last_piece_of_a_cut_sum(cpu):
    case = Case(
        "y[e,i] = tanh(sum(j, abs(x[e,j]) * W[j,i]) / 9)",
        {"x": ("E", 300), "W": (300, 11)},
        lambda x, W: np.tanh(abs(x) @ W / 9),  # noqa: N803
    )

    def generate(program, sizes):
        space = FusedCpuSpace(program, sizes, cpu)
        (cuts,) = (name for name in space.parameters() if name.startswith("cuts"))
        return space.generate(random_point(space, random.Random(0), largest=16) | {cuts: 4})

    check_program_code(cpu, case, generate, {"E": 37})


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("runge_kutta", FusionLevel.NONE),
        ("gated_product", FusionLevel.ROWS),
        ("softmax", FusionLevel.EINSUMS),
    ],
)
def test_a_program_can_be_fused_less(name, level, cpu):
    def generate(program, sizes):
        return open_space(GroupedSpace, program, sizes, cpu).generate(
            {"fusion": level.name.lower()}
        )

    assert len(check_program_code(cpu, CASES[name], generate, SIZES).recipe.steps) > 1


def test_like_layers_are_generated_once(cpu, monkeypatch):
    generated, original = [], FusedCpuSpace.generate
    monkeypatch.setattr(
        FusedCpuSpace, "generate", lambda *given: generated.append(given) or original(*given)
    )
    case = Case(
        "h[e,i] = tanh(sum(j, x[e,j] * V[j,i])); y[e,i] = tanh(sum(j, h[e,j] * W[j,i]))",
        {"x": ("E", 8), "V": (8, 8), "W": (8, 8)},
        lambda x, V, W: np.tanh(np.tanh(x @ V) @ W),  # noqa: N803
    )

    def generate(program, sizes):
        return open_space(GroupedSpace, program, sizes, cpu).generate({"fusion": "einsums"})

    code = check_program_code(cpu, case, generate, {"E": 1000})
    assert (len(code.recipe.steps), len(generated)) == (2, 1)


def test_a_chain_whose_intermediates_do_not_fit_is_split():
    case = CASES["network"]
    shapes = {"W": (70_000, 7), "x": ("E", 7), "c": (70_000,), "V": (5, 70_000)}
    program = canonical_form(type(case)(case.text, shapes, None).program).expr
    assert [space.name for space in spaces_for(program, {"N0": 1000}, H100)] == ["grouped"]
