"""PySCF's GCCSD and quimb's DMRG on the CPU, as they come and with feinsum as their back end.

    python benchmarks/applications.py [--repeats 3]

Each run is a new process with an empty cache. The solver is timed, after all imports.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

import feinsum
import feinsum.runtime


def gccsd():
    """Water in cc-pVDZ."""
    from pyscf import cc, gto, scf
    from pyscf.cc import gccsd, gintermediates

    atoms = "O 0 0 0; H 0 -0.757 0.587; H 0 0.757 0.587"
    field = scf.RHF(gto.M(atom=atoms, basis="cc-pvdz", verbose=0)).run().to_ghf()

    def solve(is_ours):
        if is_ours:
            gccsd.einsum = gintermediates.einsum = feinsum.contract
        return cc.GCCSD(field).run().e_tot

    return solve


def dmrg():
    """A Heisenberg chain of 24 sites, in six sweeps up to a bond of 100."""
    import quimb.tensor as qtn

    def sweep(sites, bonds):
        start = qtn.MPS_rand_state(sites, 8, seed=0)
        solver = qtn.DMRG2(qtn.MPO_ham_heis(sites), bond_dims=bonds, cutoffs=1e-14, p0=start)
        solver.solve(tol=0, max_sweeps=len(bonds))
        return solver.energy

    def solve(is_ours):
        with qtn.contract_backend("feinsum" if is_ours else None):
            return sweep(24, [8, 16, 32, 64, 100, 100])

    sweep(6, [4, 8])  # for quimb to load what it compiles
    return solve


APPLICATIONS = {"gccsd": gccsd, "dmrg": dmrg}


def in_new_process(name, side):
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, __file__, "--run", name, side]
        return json.loads(
            subprocess.check_output(command, env=os.environ | {"FEINSUM_CACHE": cache})
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--run", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.run:
        name, side = arguments.run
        solve = APPLICATIONS[name]()
        start = time.perf_counter()
        energy = solve(side == "feinsum")
        print(json.dumps([time.perf_counter() - start, float(energy.real)]))
        return
    for name in APPLICATIONS:
        runs = {"stock": [], "feinsum": []}
        for side in [*runs] * arguments.repeats:
            runs[side].append(in_new_process(name, side))
        for side, found in runs.items():
            seconds, energy = map(statistics.median, zip(*found, strict=True))
            print(f"{name:6} {side:8} {seconds:6.2f} s, energy {energy:.10f}")


if __name__ == "__main__":
    main()
