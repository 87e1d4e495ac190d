import gc
import subprocess
import sys

import numpy as np
import pytest
from pymbolic import primitives as p

from feinsum.codegen.builder import KernelBuilder
from feinsum.codegen.dtypes import cast
from feinsum.codegen.emit import emit
from feinsum.codegen.functions import call
from feinsum.codegen.indexing import less
from feinsum.recipe import Argument, Grid
from running import H100

SINGLE = np.dtype(np.float32)


def start():
    builder = KernelBuilder(H100, Grid((4,)), 32, ["N"])
    return builder, builder.global_array(Argument("output", 0), [64], SINGLE)


@pytest.mark.usefixtures("checked_by_loopy")
def test_loops_guards_and_rules_come_out_as_from_loopys_whole_pipeline():
    builder, output = start()
    source = builder.global_array(Argument("input", 0), [64], SINGLE)
    builder.global_array(Argument("input", 1), [64], SINGLE)
    read = builder.rule("read", ["at", "ignored"], source[[p.Variable("at")]])
    twice = builder.rule("twice", ["at"], read(p.Variable("at") * 2, builder.block))
    count = builder.let("count", builder.extent("N") % 8)
    with builder.loop("empty", 3):
        pass
    with builder.loop("z", 4) as z, builder.when(less(builder.thread, 16)):
        with builder.loop("a", count, unroll=1) as a, builder.when(less(a, z)):
            builder.assign(output[[a]], twice(z))
        with builder.loops("m", [2, 3]) as (m, n):
            builder.assign(output[[m + n]], call("sqrt", SINGLE, twice(n)))
    with builder.loop("b", 2) as b:
        builder.barrier()
        builder.assign(output[[b]], cast(0, SINGLE))
    emitted = emit(builder)
    assert [one.kind for one in emitted.launch.arguments] == ["size", "output", "input"]


def test_zeros_of_both_signs_stay_apart():
    builder, output = start()
    zeros = (cast(np.float32(zero), SINGLE) for zero in (0.0, -0.0))
    builder.assign(output[[0]], call("atan2", SINGLE, *zeros))
    assert "atan2_float32(0.0f, -0.0f)" in emit(builder).source


def test_no_expression_outlives_its_kernel():
    def generate(name):
        builder, output = start()
        with builder.when(less(builder.counter(name), 1)):
            builder.assign(output[[0]], cast(1, SINGLE))
        emit(builder)

    generate("passing_name")
    gc.collect()
    variables = [one for one in gc.get_objects() if type(one) is p.Variable]
    assert "passing_name" not in {one.name for one in variables}


def test_only_bfloat16_needs_its_slow_import():
    script = """
import sys, types, feinsum.codegen.emit, feinsum.spaces.registry
from feinsum.codegen.tensor_cores import MMA_INSTRUCTIONS
device = types.SimpleNamespace(features=set(feinsum.device.Feature))
assert any([one.serves({"float16"}, "float32", device) for one in MMA_INSTRUCTIONS.values()])
assert "ml_dtypes" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
