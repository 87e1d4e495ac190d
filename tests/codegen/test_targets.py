import pickle
from dataclasses import replace

import loopy as lp
import pytest
from loopy.tools import LoopyKeyBuilder

from feinsum.codegen.flat_targets import flat_target_for
from feinsum.codegen.targets import target_for
from running import H100

OPENCL_GPU = replace(H100, backend="opencl")


@pytest.mark.parametrize(("device", "base"), [(H100, lp.CudaTarget), (OPENCL_GPU, lp.OpenCLTarget)])
def test_a_target_survives_loopys_caches(device, base):
    target = flat_target_for(device, ["K"])
    restored = pickle.loads(pickle.dumps(target))
    assert isinstance(restored, base)
    assert restored == target


def test_targets_that_write_other_code_have_other_keys():
    targets = [
        target
        for device in (H100, OPENCL_GPU)
        for target in (target_for(device, 1), *(flat_target_for(device, n) for n in ([], ["K"])))
    ]
    assert len(set(map(LoopyKeyBuilder(), targets))) == len(targets)
