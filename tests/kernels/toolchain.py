"""The programs that take a kernel from its source, through our passes, to what a runtime reads."""

import functools
import subprocess
import tempfile
from pathlib import Path

CLANG = "clang-19"
SPIR = "spir64-unknown-unknown"
AMDGPU = "amdgcn-amd-amdhsa"
NVPTX = "nvptx64-nvidia-nvcl"
CUDA = "nvptx64-nvidia-cuda"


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
    return tool("llvm-spirv-19", "--spirv-max-version=1.2", "-", "-o", "-", stdin=bitcode)


def for_oclgrind(module):
    """It reads LLVM 14's bitcode, and SPIR-V is the way back there."""
    with tempfile.NamedTemporaryFile(suffix=".spv") as file:
        Path(file.name).write_bytes(to_spirv(module))
        return tool("llvm-spirv-14", "-r", "--spirv-target-env=CL1.2", file.name, "-o", "-")


def assemble_ptx(module, level):
    with tempfile.NamedTemporaryFile(suffix=".ptx") as file:
        tool("llc", level, "-mcpu=sm_70", "-o", file.name, stdin=module)
        # The builtins stay declarations, so it does not link.
        tool("ptxas", "--compile-only", "--gpu-name=sm_70", "--opt-level=0", file.name, "--output-file=/dev/null")
