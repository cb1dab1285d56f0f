"""Shows that the comparison can fail: a pointer in the wrong space passes on PoCL, and is caught on Oclgrind."""

import numpy as np
from launches import Launch, difference
from runtimes import RunError, oclgrind, pocl

# What a faulty pass would leave: the bits of a local pointer, taken for one in SPACE.
KERNEL = """
target triple = "spir64-unknown-unknown"
define spir_kernel void @copy(ptr addrspace(1) %out, ptr addrspace(3) %tile) {
  store i32 7, ptr addrspace(3) %tile
  %bits = ptrtoint ptr addrspace(3) %tile to i64
  %pointer = inttoptr i64 %bits to ptr addrspace(SPACE)
  %value = load i32, ptr addrspace(SPACE) %pointer
  store i32 %value, ptr addrspace(1) %out
  ret void
}
"""


def passes_on(runtime, space):
    launch = Launch("copy", (1,), (1,), [("buffer", np.zeros(1, "u4")), ("local", 4)])
    try:
        (buffers,) = runtime.run(KERNEL.replace("SPACE", str(space)).encode(), [launch])
    except RunError:
        return False
    return difference([np.array([7], "u4")], buffers) is None


if __name__ == "__main__":
    for runtime, wanted in ((pocl(), [True, True, True]), (oclgrind(), [True, False, False])):
        got = [passes_on(runtime, space) for space in (3, 1, 0)]
        assert got == wanted, f"for local, global and private, {runtime.name} gives {got}"
    print("Oclgrind catches a wrong space, and PoCL does not")
