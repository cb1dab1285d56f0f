"""Shows that the comparison can fail: a pointer in the wrong space passes on PoCL, and is caught on Oclgrind.

So is a lowered kernel in which a pointer gets the wrong tag.
"""

import numpy as np
import programs
from launches import Launch, difference
from routes import in_spir
from runtimes import RunError, oclgrind, pocl
from toolchain import passes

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


def survives(change):
    """Whether a generated kernel gives the right buffers on Oclgrind after it is lowered and `change` has edited it."""
    program = programs.generated(1)
    module = in_spir(program, "-O0")
    try:
        got = oclgrind().run(change(passes(module, "lower-generic-pointers")), program.launches)
    except RunError:
        return False
    return not any(map(difference, pocl().run(module, program.launches), got))


def with_private_tag_for_local(text):
    return text.replace(str(5 << 60).encode(), str(3 << 60).encode())


if __name__ == "__main__":
    for runtime, wanted in ((pocl(), [True, True, True]), (oclgrind(), [True, False, False])):
        got = [passes_on(runtime, space) for space in (3, 1, 0)]
        assert got == wanted, f"for local, global and private, {runtime.name} gives {got}"
    assert survives(lambda text: text) and not survives(with_private_tag_for_local)
    print("Oclgrind catches a wrong space and a wrong tag, and PoCL does not catch the space")
