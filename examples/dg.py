"""What the discontinuous Galerkin examples share: their kernel's set-up, and the time stepping."""

import math

import feinsum as fe

_STAGES = [(0, 1 / 3), (-5 / 9, 15 / 16), (-153 / 128, 8 / 15)]
"""These are `a` and `b` of Williamson's low-storage Runge-Kutta scheme of third order."""

RUNGE_KUTTA = """
    k_new[c,e,i] = a * k[c,e,i] + dt * rate[c,e,i]
    q_new[c,e,i] = q[c,e,i] + b * k_new[c,e,i]
"""


def compile_stage(rate, fields, operators):
    """The kernel of a whole stage, from statements that define the `rate` of the state `q`."""
    nodes, faces, face_nodes = operators["L"].shape
    arrays = {
        "q": (fields, "E", nodes),
        "k": (fields, "E", nodes),
        "D": (3, nodes, nodes),
        "L": (nodes, faces, face_nodes),
        "J": (3, 3, "E"),
        "normal": (3, "E", faces),
        "area": ("E", faces),
        "face": {"shape": (faces, face_nodes), "dtype": "int32"},
        "neighbour": {"shape": ("E", faces), "dtype": "int32"},
        "facing": {"shape": ("E", faces, face_nodes), "dtype": "int32"},
        "a": (),
        "b": (),
        "dt": (),
    }
    return fe.compile(fe.program(rate + RUNGE_KUTTA, arrays, outputs=["q_new", "k_new"]))


def advance(xp, rate, operators, q, duration, longest_step):
    """The state `q[c,e,i]` after `duration`."""
    kernel = compile_stage(rate, len(q), operators)
    stage = kernel.bind(**{name: xp.asarray(array) for name, array in operators.items()})
    q, spare, k = q.copy(), xp.empty_like(q), xp.zeros_like(q)
    steps = math.ceil(duration / longest_step)
    for a, b in _STAGES * steps:
        # k is updated in place. Neighbours read q, so it alternates between two buffers.
        stage(q=q, k=k, a=a, b=b, dt=duration / steps, out=(spare, k))
        q, spare = spare, q
    return q
