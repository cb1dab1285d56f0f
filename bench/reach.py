"""Prints the table of docs/lower.md: how many real programs narrow completely, and how many lower to each form."""

import argparse
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from opencl import FOLDERS, GENERIC, RANDOM123

LEVELS = ("-O0", "-O2", "-O2 -g")
CUDA = "nvptx64-nvidia-cuda"
# A CUDA program takes seconds to compile, so only every third is taken.
CUDA_STEP = 3
PIPELINES = {
    "Narrow completely": "{moves}narrow-addrspaces<builtins;complete>",
    "Lower with tags": "lower-generic-pointers<whole-program>",
    "Lower to the logical form": "lower-generic-pointers<whole-program;logical>",
}
MOVES_FOR_CUDA = "move-params<to=1;kernels>,move-globals<to=1>,"


class Program(NamedTuple):
    name: str
    triple: str
    clang: list[str]
    source: str


def programs(opencl: Path, cuda: Path) -> Iterator[Program]:
    paths = [path for folder in FOLDERS for path in sorted((opencl / folder).glob("*.cl"))]
    sources = {f"{path.parent.name}-{path.stem}": path.read_text(errors="replace") for path in paths}
    sources["random123"] = "".join(path.read_text() for path in RANDOM123)
    flags = ["-x", "cl", "-cl-std=CL2.0", "-nogpulib", "-fno-inline", "-DDEFINES"]
    flags += [f"-I{opencl / folder}" for folder in (*FOLDERS, "usr/include")]
    for triple in GENERIC:
        yield from (Program(name, triple, [*flags, "-target", triple], text) for name, text in sources.items())

    flags = ["-x", "cuda", "-std=c++17", "--cuda-device-only", "--cuda-gpu-arch=sm_80", f"--cuda-path={cuda}"]
    flags += ["-Wno-missing-template-arg-list-after-template-kw", f"-I{cuda}/usr/include"]
    for path in sorted(cuda.glob("usr/share/doc/libthrust-dev/examples/**/*.cu"))[1::CUDA_STEP]:
        yield Program(path.stem, CUDA, [*flags, f"-I{path.parent}"], path.read_text(errors="replace"))


def run(command: list[str], given: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=given, capture_output=True, text=True, errors="replace", check=False)


def whole_program(program: Program, level: str, cache: Path) -> str:
    """It is empty if it does not compile without its host's macros, or has no kernel."""
    path = cache / f"{program.name}.{program.triple.split('-')[0]}{level.replace(' ', '')}.ll"
    if not path.exists():
        clang = ["clang-22", *program.clang, *level.split(), "-w", "-S", "-emit-llvm", "-o", "-", "-"]
        module = run(clang, program.source).stdout
        kernels = re.findall(r"(?m)^define .*_kernel .*?@(\w+)", module)
        internalize = f"internalize<{';'.join(f'preserve-gv={kernel}' for kernel in kernels)}>,globaldce"
        path.write_text(run(["opt", "-S", f"-passes={internalize}"], module).stdout if kernels else "")
    return path.read_text()


def reasons(message: str) -> set[str]:
    """Without the names, so that they can be counted."""
    listed = re.sub(r"\. (If only|There a generic|The module meets).*", "", message.strip())
    after_names = (re.sub(r"^.* in @[^ :]+:? ?(\([^ ]*\):? ?)?", "", each) for each in listed.split("; "))
    return {re.sub(r"@\S+", "a function", each) for each in after_names if not re.match(r"and \d+ more", each)}


def refusals(program: Program, level: str, cache: Path) -> list[str] | None:
    """One for each pipeline, which is empty if that succeeds. Gives `None` for a module without generic pointers."""
    module = whole_program(program, level, cache)
    if not re.search(rf"(?m)^  .*\b{GENERIC.get(program.triple, 'ptr(?! addrspace)')}", module):
        return None
    pipelines = [each.format(moves=MOVES_FOR_CUDA * (program.triple == CUDA)) for each in PIPELINES.values()]
    outcomes = [run(["llvm-addrspaces", "-p", pipeline, "-o", os.devnull, "-"], module) for pipeline in pipelines]
    if crashed := [done.stderr for done in outcomes if done.returncode not in (0, 1)]:
        sys.exit(f"{program.name} at {level}: {crashed[0]}")
    return [done.stderr if done.returncode else "" for done in outcomes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("opencl", "cuda", "cache"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    causes: dict[str, Counter[str]] = {column: Counter() for column in PIPELINES}
    print(f"| Programs | Modules | {' | '.join(PIPELINES)} |\n{'|---' * (2 + len(PIPELINES))}|")
    for triple in (CUDA, *GENERIC):
        chosen = [each for each in programs(options.opencl, options.cuda) if each.triple == triple]
        for level in LEVELS:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                found = pool.map(refusals, chosen, [level] * len(chosen), [options.cache] * len(chosen))
                rows = [row for row in found if row is not None]
            passed = [sum(not row[column] for row in rows) for column in range(len(PIPELINES))]
            for row in rows:
                for column, message in zip(PIPELINES, row, strict=True):
                    causes[column].update(reasons(message) if message else ())
            language = "CUDA C++" if triple == CUDA else f"OpenCL C for `{triple.split('-')[0]}`"
            print(f"| {language}, `{level}` | {len(rows)} | {' | '.join(map(str, passed))} |", flush=True)
    for column, counts in causes.items():
        print(f"\n{column}: the commonest reasons against it, by modules")
        for reason, count in counts.most_common(8):
            print(f"{count:5} {reason}")


if __name__ == "__main__":
    main()
