"""Every entry takes records by the same rules."""

import loopy as lp
import pytest

import feinsum as fe
from feinsum.canonical import canonical_form
from feinsum.codegen.hosted import Scheduled
from feinsum.recipe import Allowances
from feinsum.resolve import Resolver
from feinsum.spaces.chain import ChainSpace
from feinsum.store import StoredRecords
from running import check_code, make_einsum
from stored import store_default

POINT = {"space": "cpu", "params": {"tile_a": 3, "registers": 12, "prefetch": 0}}


def product(rows, **extents):
    return make_einsum("ej,ij->ei", rows, j=24, i=20, **extents)


def by_compile(cpu):
    return fe.explain(product("u M", e=3000), cpu, library=False).route.code


def by_a_program(cpu):
    arrays = [fe.array("u", (3000, 24)), fe.array("M", (20, 24))]
    program = fe.program("v[e,i] = sum(j, u[e,j] * M[i,j])", arrays)
    return fe.explain(program, cpu, library=False).route.code


def by_a_chain(cpu):
    expr = canonical_form(make_einsum("ej,ij,ei->e", "u M w", e=3000, j=24, i=20)).expr
    space = ChainSpace(expr, {}, cpu, None, Resolver(cpu, StoredRecords(cpu, None)))
    step = canonical_form(product("u M", e=3000)).key
    orders = zip(space.parameters()["order"], space.decompositions(), strict=True)
    order = next(order for order, parts in orders if parts[0].form.key == step)
    code = space.generate({"order": order, "library": 0})
    check_code(cpu, code, expr, {})
    return code


def expected_kernel(cpu):
    expr = canonical_form(product("u M", e=3000)).expr
    resolver = Resolver(cpu, StoredRecords(cpu, None))
    found = resolver.resolve(expr, {}, Allowances(library=False))
    assert found.params["tile_a"] == 3
    (kernel,) = found.code.recipe.kernels
    return kernel


@pytest.mark.parametrize("entry", [by_compile, by_a_program, by_a_chain])
@pytest.mark.parametrize("elements", [3000, 2000], ids=["own", "neighbour"])
def test_a_record_serves_by_its_parameters_when_its_files_cannot(cpu, entry, elements):
    record = store_default(cpu, product("u M", e=elements), **POINT)
    for path in record.kernel_paths:
        path.unlink()
    assert expected_kernel(cpu) in entry(cpu).recipe.kernels


@pytest.mark.parametrize("elements", [3000, 2000], ids=["own", "neighbour"])
def test_fused_kernels_and_users_own_take_the_same_schedule(cpu, elements):
    store_default(cpu, product("u M", e=elements), **POINT)
    arrays = [fe.array("u", (3000, 24)), fe.array("M", (20, 24))]
    program = fe.program("v[e,i] = 1 + sum(j, u[e,j] * M[i,j])", arrays)
    (group,) = fe.explain(program, cpu).plan.groups
    assert group.origin.startswith("borrowed from the record of")
    assert ("tile_e=" in group.origin) or elements != 3000

    expr = product("u M", e=3000)
    t_unit = fe.retrieve(expr, cpu)(fe.generate_loopy(expr, target=lp.PyOpenCLTarget()))
    instructions = t_unit.default_entrypoint.instructions
    (tag,) = {tag for one in instructions for tag in one.tags_of_type(Scheduled)}
    assert ("tile_a", 3) in tag.params
