import subprocess
import sys

FORKED = """
import os, numpy as np, pytest, feinsum as fe

a, call = np.ones((200_000, 8)), lambda **options: fe.contract("ei,ei->e", a, a, **options)
kernel = fe.compile(fe.einsum("ei->e", fe.array("a", ("E", 8))), "cpu")
assert (call(library=False) == kernel(a=a)[0]).all()
if os.fork():
    raise SystemExit(os.waitstatus_to_exitcode(os.wait()[1]))
assert all((call() == 8).all() for _ in range(300))
for on_the_device in (lambda: call(library=False), lambda: kernel(a=a)):
    with pytest.raises(fe.FeinsumError, match="forked"):
        on_the_device()
os._exit(0)
"""

FIRST_CALLS_AT_ONCE = """
from concurrent.futures import ThreadPoolExecutor
import numpy as np, feinsum as fe

def call(n):
    a = np.full((300, 3), n, float)
    return fe.contract("ei,ei->e", a, a, library=False)[0]

with ThreadPoolExecutor(4) as pool:
    assert list(pool.map(call, range(4))) == [0, 3, 12, 27]
"""


def test_a_forked_child_gets_numpy_or_an_error_and_never_hangs():
    subprocess.run([sys.executable, "-c", FORKED], check=True, timeout=120)


def test_threads_can_make_the_first_calls_together():
    subprocess.run([sys.executable, "-c", FIRST_CALLS_AT_ONCE], check=True, timeout=120)
