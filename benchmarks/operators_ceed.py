"""libCEED's mass and Poisson operators on hexahedra, through ctypes."""

import ctypes
import os
from contextlib import ExitStack
from ctypes import byref, c_char_p, c_int32, c_ssize_t, c_void_p
from pathlib import Path

_BACKENDS = {"gpu": "/gpu/cuda/gen", "cpu": "/cpu/self/avx/blocked"}

_HOST, _DEVICE = 0, 1
_COPY_VALUES, _USE_POINTER = 0, 1
_GAUSS, _GAUSS_LOBATTO = 0, 1


class Ceed(ExitStack):
    """One back end of the library at `path`. Leaving the context destroys all that it made."""

    def __init__(self, path, device_kind):
        super().__init__()
        if path is None or not Path(path).is_file():
            absent = f"there is no file {path}" if path else "give its path with --libceed"
            raise NotImplementedError(f"libCEED is absent: {absent}")
        path = Path(path).resolve()
        os.environ["CEED_ERROR_HANDLER"] = "store"  # by default an error aborts the process
        self._library, self._ceed = ctypes.CDLL(str(path)), c_void_p()
        self.backend = _BACKENDS[device_kind]
        self._call("CeedInit", self.backend.encode(), byref(self._ceed))
        self.callback(self._library.CeedDestroy, byref(self._ceed))
        # Its kernels are compiled from its headers, which it seeks only where it was built.
        self._call("CeedAddJitSourceRoot", self._ceed, bytes(path.parents[1] / "include") + b"/")

    def operator(self, nodes, factors, x, y):
        """A call that sets `y` to the operator times `x`.

        `nodes` is a NumPy array, and the others lie on the device. Factors with a leading axis of
        six mean the Poisson operator, which is collocated if they have as many points as nodes.
        """
        count, p, q = len(nodes), nodes.shape[-1], factors.shape[-1]
        components, parts = x.size // x.shape[-1], factors.size // (count * q**3)
        points = _GAUSS_LOBATTO if p == q else _GAUSS
        basis = self._create("Basis", "TensorH1Lagrange", 3, components, p, q, points)
        layout = count, p**3, components, x.shape[-1], c_ssize_t(x.size)
        offsets = _HOST, _COPY_VALUES, c_void_p(nodes.ctypes.data)
        gather = self._create("ElemRestriction", "", *layout, *offsets)
        strides = (c_int32 * 3)(1, count * q**3, q**3)
        layout = count, q**3, parts, c_ssize_t(factors.size)
        strided = self._create("ElemRestriction", "Strided", *layout, strides)

        name, fields = ("MassApply", "u v") if parts == 1 else ("Poisson3DApply", "du dv")
        name = name if components == 1 else f"Vector{components}{name}"
        function = self._create("QFunction", "InteriorByName", name.encode())
        none, active = self._constant("QFUNCTION_NONE"), self._constant("VECTOR_ACTIVE")
        operator = self._create("Operator", "", function, none, none)
        for field in fields.split():
            self._call("CeedOperatorSetField", operator, field.encode(), gather, basis, active)
        stored = strided, self._constant("BASIS_NONE"), self._vector(factors)
        self._call("CeedOperatorSetField", operator, b"qdata", *stored)
        arguments = operator, self._vector(x), self._vector(y), self._constant("REQUEST_IMMEDIATE")
        return lambda: self._call("CeedOperatorApply", *arguments)

    def _vector(self, array):
        vector = self._create("Vector", "", c_ssize_t(array.size))
        on_gpu = hasattr(array, "__cuda_array_interface__")
        memory, address = (_DEVICE, array.data.ptr) if on_gpu else (_HOST, array.ctypes.data)
        self._call("CeedVectorSetArray", vector, memory, _USE_POINTER, c_void_p(address))
        return vector

    def _create(self, kind, variant, *arguments):
        handle = c_void_p()
        self._call(f"Ceed{kind}Create{variant}", self._ceed, *arguments, byref(handle))
        self.callback(getattr(self._library, f"Ceed{kind}Destroy"), byref(handle))
        return handle

    def _constant(self, name):
        return c_void_p.in_dll(self._library, f"CEED_{name}")

    def _call(self, function, *arguments):
        if code := getattr(self._library, function)(*arguments):
            message = c_char_p(b"")
            if self._ceed:
                self._library.CeedGetErrorMessage(self._ceed, byref(message))
            text = message.value.decode(errors="replace")
            raise RuntimeError(f"{function} returned {code}: {text}")
