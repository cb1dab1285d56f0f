"""Prints the table of docs/lower.md: the lowering against a branch at every generic access, on PoCL."""

import re
import statistics
import tempfile
from itertools import count
from pathlib import Path

import numpy as np
import programs
import pyopencl as cl
from toolchain import SPIR, clang, only, passes, to_spirv

ITEMS, GROUP, ROUNDS = 1 << 21, 256, 21
ACCESS = re.compile(r"  (\S+ = )?(load |store |atomicrmw |cmpxchg |(tail )?call .*@(_Z|llvm\.mem))")
GENERIC_OPERAND = re.compile(r"(ptr addrspace\(4\)(?: \w+(?:\(\d+\))?)*? )(%[\w.]+)")


def with_hidden_spaces(module: bytes) -> bytes:
    """Each access gets its pointer through an `xor` with 0, which the pass does not follow."""
    lines: list[str] = []
    numbers = count()

    def hide(operand: re.Match[str]) -> str:
        name = f"%hidden{next(numbers)}"
        lines.append(f"{name}.a = ptrtoint ptr addrspace(4) {operand[2]} to i64 {name}.b = xor i64 {name}.a, 0")
        lines.append(f"{name} = inttoptr i64 {name}.b to ptr addrspace(4)")
        return operand[1] + name

    for line in passes(module, "verify").decode().splitlines():
        lines.append(GENERIC_OPERAND.sub(hide, line) if ACCESS.match(line) else line)
    return "\n".join(lines).encode()


def versions(module: bytes) -> list[bytes]:
    """The peer, the tagged form and the logical form. With `declarations`, a hidden pointer can have any space."""
    tidy = "instsimplify,dce"
    return [
        passes(with_hidden_spaces(module), f"lower-generic-pointers<clone-limit=0;declarations>,{tidy}"),
        passes(module, f"lower-generic-pointers,{tidy}"),
        passes(module, f"lower-generic-pointers<logical>,{tidy}"),
    ]


def instructions(text: bytes) -> int:
    return len(re.findall(rb"(?m)^  \S", text))


def size_cells(modules: list[bytes]) -> list[str]:
    sizes = [sum(column) for column in zip(*(map(instructions, versions(module)) for module in modules), strict=True)]
    return [f"{sizes[0]:,}", *(f"{size / sizes[0]:.2f}" for size in sizes[1:])]


def time_cells(module: bytes) -> list[str]:
    context = cl.Context(cl.get_platforms()[0].get_devices())
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    given = np.random.default_rng(0).integers(0, 100, ITEMS + GROUP).astype("f4")
    source = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=given)
    wanted = 2 * np.convolve(given, np.ones(17, "f4"), "valid")[:ITEMS]
    with tempfile.TemporaryDirectory() as cache:
        kernels = [cl.Program(context, to_spirv(text)).build(cache_dir=cache).blur for text in versions(module)]
    times: list[list[float]] = [[] for _ in kernels]
    for _ in range(ROUNDS):
        for kernel, own in zip(kernels, times, strict=True):
            result, got = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, 4 * ITEMS), np.empty(ITEMS, "f4")
            launch = kernel(queue, (ITEMS,), (GROUP,), result, source, np.int32(1))
            cl.enqueue_copy(queue, got, result)
            assert np.array_equal(got, wanted)
            own.append((launch.profile.end - launch.profile.start) / 1e6)
    peer, *ours = map(statistics.median, times)
    return [f"{peer:.1f} ms", *(f"{own / peer:.2f}" for own in ours)]


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def spir_modules(chosen: list[programs.Program]) -> list[bytes]:
    modules = (only(program.compile(SPIR, "-O2"), program.kernels) for program in chosen)
    return [module for module in modules if b"addrspace(4)" in passes(module, "verify")]


if __name__ == "__main__":
    blur = (Path(__file__).parent / "blur.cl").read_text()
    for label, macro in (("follow from the calls", "-DBY_CALLS"), ("depend on the input", "-DBY_INPUT")):
        compiled = only(clang(blur, SPIR, "-x", "cl", "-cl-std=CL2.0", "-O2", macro), ["blur"])
        row(f"A blur whose spaces {label}", *size_cells([compiled]), *time_cells(compiled))
    real = spir_modules(list(programs.real()))
    row(f"The {len(real)} real programs that have generic pointers", *size_cells(real), "", "", "")
    mixing = spir_modules([programs.generated(seed) for seed in range(2, 30, 3)])
    row(f"{len(mixing)} generated kernels whose spaces meet", *size_cells(mixing), "", "", "")
