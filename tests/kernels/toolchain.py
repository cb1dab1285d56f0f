"""The programs that take a kernel from its source, through our passes, to what a runtime reads."""

import functools
import json
import re
import subprocess
import tempfile
from pathlib import Path

CLANG = "clang-19"
SPIR = "spir64-unknown-unknown"
AMDGPU = "amdgcn-amd-amdhsa"
NVPTX = "nvptx64-nvidia-nvcl"
CUDA = "nvptx64-nvidia-cuda"
FUNNEL_SHIFT = """define internal spir_func iBITS @funnel.iBITS(iBITS %high, iBITS %low, iBITS %count) {
  %left = urem iBITS %count, BITS
  %right = sub iBITS BITS, %left
  %kept = shl iBITS %high, %left
  %added = lshr iBITS %low, %right
  %both = or iBITS %kept, %added
  %is_zero = icmp eq iBITS %left, 0
  %result = select i1 %is_zero, iBITS %high, iBITS %both
  ret iBITS %result
}"""


class ToolError(Exception):
    pass


def tool(*command, stdin=b""):
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    if done.returncode:
        raise ToolError(f"{' '.join(map(str, command))[:300]}: {done.stderr.decode(errors='replace')[:2000]}")
    return done.stdout


def clang(source, triple, *flags):
    # Without contraction, each target's floats come out alike.
    # SPIR-V has neither the vectors of pointers nor the odd lengths that these passes make.
    scalar = ["-fno-vectorize", "-fno-slp-vectorize", "-mllvm", "-disable-promote-alloca-to-vector"]
    common = ["-w", "-nogpulib", "-ffp-contract=off", "-fno-stack-protector", "-c", "-emit-llvm", "-o", "-"]
    return tool(CLANG, "-target", triple, *common, *flags, *scalar, "-", stdin=source.encode())


def passes(module, pipeline):
    """Gives text. The command verifies the module."""
    return tool("llvm-addrspaces", "-p", pipeline, "-", stdin=module)


def with_report(module, pipeline):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "report.json"
        text = tool("llvm-addrspaces", "--report", path, "-p", pipeline, "-", stdin=module)
        return text, json.loads(path.read_text())


def only(module, kernels):
    """Those kernels, and what they need."""
    kept = f"-internalize-public-api-list={','.join(kernels)}"
    return tool("opt", "-passes=internalize,globaldce", kept, stdin=module)


def link(*modules):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / str(index) for index in range(len(modules))]
        for path, module in zip(paths, modules, strict=True):
            path.write_bytes(module)
        return tool("llvm-link", *paths)


@functools.lru_cache(maxsize=1)
def to_spirv(module):
    text = tool("opt", "-S", "-passes=strip-dead-prototypes", stdin=module)
    # The older translator stops at this hint.
    bitcode = tool("llvm-as", stdin=text.replace(b" readnone", b""))
    return tool(
        "llvm-spirv-19", "--spirv-max-version=1.2", "--spirv-allow-extra-diexpressions", "-", "-o", "-", stdin=bitcode
    )


def without_funnel_shifts(module):
    """Oclgrind lacks the intrinsic that the optimizer makes of a rotation."""
    text = tool("opt", "-S", stdin=module).decode()
    for bits in re.findall(r"(?m)^declare i(\d+) @llvm\.fshl\.i\d+", text):
        text = re.sub(rf"(?m)^declare .*@llvm\.fshl\.i{bits}\(.*", FUNNEL_SHIFT.replace("BITS", bits), text)
    return re.sub(r"call (\w+ )*(i\d+) @llvm\.fshl\.", r"call spir_func \2 @funnel.", text).encode()


def by_way_of_spirv(module, translator="llvm-spirv-19"):
    with tempfile.NamedTemporaryFile(suffix=".spv") as file:
        Path(file.name).write_bytes(to_spirv(module))
        return tool(translator, "-r", "--spirv-target-env=CL1.2", file.name, "-o", "-")


def for_oclgrind(module):
    """It reads LLVM 14's bitcode, and SPIR-V is the way back there."""
    return by_way_of_spirv(without_funnel_shifts(module), "llvm-spirv-14")
