"""Prints the table of docs/narrow.md: how many accesses through generic pointers real OpenCL programs keep."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FOLDERS = ("usr/share/darktable/kernels", "usr/share/ufo")
GENERIC = {"spir64": r"ptr addrspace\(4\)", "amdgcn-amd-amdhsa": r"ptr(?! addrspace)"}
NARROW = "narrow-addrspaces<builtins>"
# Random123 is a library of headers, so it needs a kernel that calls it.
RANDOM123 = [Path(__file__).parent.parent / "tests/kernels" / name for name in ("random123.h", "random123.cl")]


def output_of(command: list[str], given: str) -> str | None:
    done = subprocess.run(command, input=given, capture_output=True, text=True, errors="replace", check=False)
    return None if done.returncode else done.stdout


def compiled(packages: Path, triple: str, level: str) -> Iterator[str]:
    """Leaves out the files that need macros from their host program."""
    sources = [path.read_text(errors="replace") for each in FOLDERS for path in sorted((packages / each).glob("*.cl"))]
    clang = (
        f"clang-22 -x cl -cl-std=CL2.0 -w -nogpulib -fno-inline -DDEFINES -S -emit-llvm -o - -target {triple} {level}"
    )
    folders = [f"-I{packages / each}" for each in (*FOLDERS, "usr/include")]
    for source in [*sources, "".join(path.read_text() for path in RANDOM123)]:
        # Without `optnone`, so that LLVM's passes get their chance.
        if module := output_of([*clang.split(), "-Xclang", "-disable-O0-optnone", *folders, "-"], source):
            yield module


def generic_accesses(module: str, generic: str) -> int:
    access = rf"(?:(?:load|store) .*,|(?:atomicrmw|cmpxchg)[a-z ]*?|call void @llvm\.mem.*[(,]) ?{generic} "
    return len(re.findall(rf"(?m)^  (?:\S+ = |tail )?{access}", module))


def instructions(module: str) -> int:
    return len(re.findall(r"(?m)^  \S", module))


def ours(module: str, pipeline: str) -> str:
    return output_of(["llvm-addrspaces", "-p", pipeline, "-"], module) or sys.exit(f"{pipeline} failed")


def without_unused(module: str) -> str:
    kernels = ",".join(re.findall(r"(?m)^define .*_kernel .*?@(\w+)", module))
    command = ["opt", "-S", "-passes=internalize,globaldce", f"-internalize-public-api-list={kernels}"]
    return output_of(command, module) or sys.exit("opt failed")


def row(packages: Path, triple: str, level: str) -> str:
    before = list(compiled(packages, triple, level))
    # A file on which the Attributor crashes counts as it was.
    peer = [output_of(["opt", "-S", "-passes=attributor,infer-address-spaces"], each) or each for each in before]
    narrowed = [ours(each, NARROW) for each in before]
    columns = (before, peer, narrowed, [without_unused(each) for each in narrowed])
    counts = " | ".join(f"{sum(generic_accesses(each, GENERIC[triple]) for each in column):,}" for column in columns)
    growth = sum(map(instructions, narrowed)) / sum(map(instructions, before)) - 1
    return f"| `{triple.split('-')[0]}`, `{level}` | {len(before)} | {counts} | {growth:+.1%} |"


if __name__ == "__main__":
    for target in GENERIC:
        for optimization in ("-O0", "-O2"):
            print(row(Path(sys.argv[1]), target, optimization), flush=True)
