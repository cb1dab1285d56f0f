"""Retargets generated signatures from each target to each other, and sets them against those that clang gives there.

On CPUs each retargeted caller also runs against a natively compiled callee, and each retargeted callee against a
natively compiled caller.
"""

import argparse
import functools
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from signatures_forms import forms, heads, travel_alike
from signatures_programs import FUNCTIONS, Program

X86, ARM, APPLE = "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "arm64-apple-macosx"
SPIR, AMDGPU, NVPTX = "spir64", "amdgcn-amd-amdhsa", "nvptx64-nvidia-cuda"
SOURCES = [SPIR, X86, ARM, AMDGPU, NVPTX]
# How to link and to run.
RUNNERS = {X86: (["cc"], []), ARM: (["aarch64-linux-gnu-gcc", "-static"], ["qemu-aarch64"])}
CLANGS = ["clang-19", "clang-22"]
DRIVER = f"""#include <stdio.h>
char wrong[{FUNCTIONS}];
#define CALL(n) void call##n(void) __attribute__((weak)); \\
  if (call##n) {{ printf("f%d ", n), fflush(stdout), call##n(); if (wrong[n]) return puts("got a wrong value"), 1; }}
int main(void) {{ {" ".join(f"CALL({number})" for number in range(FUNCTIONS))} }}
"""


class Job(NamedTuple):
    seed: int
    language: str
    clang: str
    source: str
    level: str
    debug: bool

    def __str__(self):
        return ",".join(map(str, self))


class FaultError(Exception):
    pass


def run(*command, stdin=""):
    done = subprocess.run(command, input=stdin, capture_output=True, check=False, text=True)
    if done.returncode:
        raise FaultError(
            f"{' '.join(map(str, command))} ended with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr}"
        )
    return done.stdout


@functools.lru_cache(maxsize=32)
def compiled(clang, language, triple, text, *flags):
    dialect = {"cl": "-cl-std=CL2.0", "clcpp": "-cl-std=clc++2021"}.get(language)
    flags += (dialect, "-cl-no-stdinc", "-Xclang", "-cl-ext=+all") if dialect else ()
    common = ["-nogpulib", "-w", "-fno-exceptions", "-fPIC", "-S", "-emit-llvm", "-", "-o", "-"]
    return run(clang, "-x", language, "-target", triple, *flags, *common, stdin=text)


@functools.lru_cache(maxsize=32)
def object_file(text):
    with tempfile.NamedTemporaryFile() as file:
        run("llc", "-O0", "--relocation-model=pic", "--filetype=obj", "-o", file.name, stdin=text)
        return Path(file.name).read_bytes()


def from_source(job, program, side):
    if job.language != "rust":
        return compiled(job.clang, job.language, job.source, program.in_c(side), f"-O{job.level}", *["-g"] * job.debug)
    rustc = os.environ["RUSTC_FOR_AARCH64"] if job.source == ARM else "rustc"
    flags = [f"-Copt-level={job.level}", f"-Cdebuginfo={2 * job.debug}", "-Cpanic=abort", "-Cdebug-assertions=off"]
    flags += ["--edition=2021", "--crate-type=lib", "-Awarnings", "--emit=llvm-ir=-", "-Ccodegen-units=1"]
    # rustc writes a file of a fixed name first.
    with tempfile.TemporaryDirectory() as folder:
        return run(rustc, f"--target={job.source}", f"--out-dir={folder}", *flags, "-", stdin=program.in_rust(side))


def name_of(number):
    return rf"@(?:f{number}\b|call{number}\b|_Z(?:N\d+S{number})?{len(str(number)) + 1}f{number}\w*)"


def definition(number):
    """Matches the callee or the caller of that number, or the alias that stands for it."""
    name = name_of(number)
    return re.compile(rf"(?m)^(?:define [^@]*{name}\(.*\n(?:[^}}\n].*\n|\n)*}}|{name} = .* alias .*)\n")


def without(text, numbers):
    for number in numbers:
        text = definition(number).sub("", text)
    return text


def must_pass(job, types, number, side, has_debug_info, is_indirect):
    """Whether the IR has all that it takes, so that a refusal is a fault."""
    result, *arguments = types
    if job.language == "cl" and job.source == SPIR:
        doubts = ("union", "packed", "aligned", "unnamed", "byte", "wide vector")
        return not any(ty.kind in ("struct", "union") and ty.has(*doubts) for ty in types)
    if not all(ty.kind in ("scalar", "enum", "void") for ty in types):
        return False
    if job.source in (SPIR, NVPTX) or (has_debug_info and not is_indirect):
        return True
    # AArch64 does not show the sign of a narrow integer.
    if job.source == ARM and any(re.search("char|short", ty.name) for ty in types):
        return False
    if job.language == "c++" and side == "callers" and not is_indirect:
        return not any(ty.kind == "enum" for ty in arguments) or number % 3 == 0
    return job.language == "c" and side == "callees" and job.level == "0"


def leaves_no_trace(job, types, target, side, has_debug_info, is_named):
    """Whether the source's IR is also that of a signature with standard types, which is what the pass takes it for."""
    result, *arguments = types
    if job.language in ("cl", "clcpp") and any(ty.has("unnamed") for ty in types):
        # Debug info shows the gap in a struct that has nothing else to explain it.
        return not has_debug_info or any(ty.has("base", "empty", "aligned", "union", "vector") for ty in types)
    if has_debug_info or job.source in (SPIR, NVPTX):
        return False
    unstated = [result] if is_named else types
    is_extension = [
        ty.kind in ("complex integer", "int128") or (ty.kind == "vector" and ty.has("short vector")) for ty in unstated
    ]
    return any(is_extension) or any(ty.kind != "void" and not ty.leaves for ty in unstated)


class Judge:
    def __init__(self, job, folder):
        self.job, self.folder, self.counts, self.faults = job, folder, Counter(), []
        self.program = Program(job.seed, job.language)

    def native(self, target, side):
        language = "c" if self.job.language == "rust" else self.job.language
        return compiled(self.job.clang, language, target, self.program.in_c(side), "-O0")

    def fault(self, target, side, number, what):
        head = self.program.head(number, f"f{number}") if number is not None else ""
        self.faults.append(f"FAILED: --job {self.job}: {side} for {target}: {head}\n  {what}")

    def carry_over(self, text, target, side, stated):
        """Drops each function that is refused, and gives the module and their numbers."""
        # Plain C for SPIR has all its pointers in the private space.
        spaces = ";0=0" * (self.job.source == SPIR and target == AMDGPU and not self.program.is_opencl)
        command, refused = ["llvm-addrspaces", "-p", f"retarget<triple={target}{spaces}>", "-"], set()
        while (done := subprocess.run(command, input=text, capture_output=True, check=False, text=True)).returncode:
            named = re.search(
                r"cannot retarget the module: .*?@(?:call(\d+)|f(\d+)|_Z(?:N\d+S\d+?)?(?:2f(\d)|3f(\d\d)))", done.stderr
            )
            number = int(next(filter(None, named.groups()))) if named else None
            if number is None or number in refused:
                raise FaultError(done.stderr)
            is_for_signature = "signature" in done.stderr
            is_indirect = side == "callers" and self.program.is_indirect(number)
            types = self.program.signatures[number]
            if is_for_signature and must_pass(self.job, types, number, side, number in stated, is_indirect):
                self.fault(target, side, number, done.stderr)
            if is_for_signature and "keep-signatures" not in done.stderr:
                self.fault(target, side, number, "the refusal names no way out")
            self.counts["refused" if is_for_signature else "refused for its body"] += 1
            refused.add(number)
            text = re.sub(rf"(?m)^declare .*{name_of(number)}\(.*\n", "", without(text, [number]))
        return done.stdout, refused

    def check(self, text, target, side):
        stated = {number for number, words in heads(text).items() if "!dbg" in "".join(words)}
        ours, left_out = self.carry_over(text, target, side, stated)
        got, wanted = forms(ours), forms(self.native(target, side))
        for number, types in self.program.signatures.items():
            if any(ty.has("int128") for ty in types) and SPIR in (target, self.job.source):
                left_out.add(number)
            if number in left_out:
                continue
            if number not in got:
                # rustc has merged it with another.
                left_out.add(number)
            elif got[number] == wanted[number]:
                self.counts["have clang's types"] += 1
            elif travel_alike(got[number], wanted[number], target, side):
                self.counts["have other types in the same registers"] += 1
            elif leaves_no_trace(self.job, types, target, side, number in stated, self.program.is_cpp):
                self.counts[f"differ for {target}, by a type that leaves no trace in the IR"] += 1
                left_out.add(number)
            elif self.is_for_the_linker(target, side, types, number in stated):
                self.counts["differ, so that SPIR-V does not link"] += 1
            else:
                spelled = [" | ".join(" ".join(value).strip() for value in form[number]) for form in (got, wanted)]
                self.fault(target, side, number, "\n  and clang has ".join(spelled))
                left_out.add(number)
        if target in RUNNERS:
            self.execute(ours, target, side, left_out)
        elif target in (AMDGPU, NVPTX) and self.job.source == SPIR and not self.job.debug:
            run("llc", "-O0", *["-mcpu=gfx900"] * (target == AMDGPU), "-o", os.devnull, stdin=ours)

    def is_for_the_linker(self, target, side, types, has_debug_info):
        is_optimized = self.job.level != "0" or self.job.language == "rust"
        is_plain = all(ty.kind in ("scalar", "enum", "void") for ty in types)
        return target == SPIR and side == "callees" and is_optimized and not has_debug_info and not is_plain

    def execute(self, ours, target, side, left_out):
        linker, emulator = RUNNERS[target]
        other = self.native(target, "callers" if side == "callees" else "callees")
        if self.job.level != "0":
            # The optimizer acts on whatever has turned false.
            ours = run("opt", "-S", "-O2", stdin=without(ours, left_out))
        objects = [self.folder / f"{name}.o" for name in ("ours", "native", "driver")]
        for text, path in zip([ours, other, compiled(CLANGS[-1], "c", target, DRIVER)], objects, strict=True):
            path.write_bytes(object_file(without(text, left_out)))
        run(*linker, *objects, "-o", self.folder / "program")
        self.counts["ran"] += len(run(*emulator, self.folder / "program").split())


def targets_of(job):
    targets = [target for target in SOURCES + [APPLE] * (job.source == SPIR) if target != job.source]
    # OpenCL for a CPU no longer says which memory is local.
    is_flattened = job.language in ("cl", "clcpp") and job.source in RUNNERS
    return [target for target in targets if target in RUNNERS or not is_flattened]


def judge(job):
    with tempfile.TemporaryDirectory() as folder:
        one = Judge(job, Path(folder))
        for side in ("callees", "callers"):
            text = from_source(job, one.program, side)
            for target in targets_of(job):
                try:
                    one.check(text, target, side)
                except FaultError as error:
                    one.fault(target, side, None, error)
    return one.counts, one.faults


def all_jobs(first_seed):
    """Each has a program of its own."""
    settings = [("0", False), ("0", True), ("2", False), ("2", True)]
    kinds = [*itertools.product(["c", "c++", "cl", "clcpp"], CLANGS, SOURCES)]
    kinds += [("rust", CLANGS[-1], cpu) for cpu in RUNNERS]
    return [
        Job(seed, *kind, *setting)
        for seed, (kind, setting) in enumerate(itertools.product(kinds, settings), first_seed)
    ]


def part_of(jobs, seed):
    """Two for each source, in different languages, and one in Rust for each CPU."""
    dice, chosen = random.Random(seed), []
    for source, languages in itertools.product(SOURCES, [("c", "cl"), ("c++", "clcpp"), ("rust",)]):
        fitting = [job for job in jobs if job.source == source and job.language in languages]
        chosen += dice.sample(fitting, min(1, len(fitting)))
    return chosen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", action="store_true", help="each language, compiler, source and setting")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--job", action="append", help="only this one, as a failure names it")
    parser.add_argument("--print", action="store_true", help="print the callees in place of judging them")
    options = parser.parse_args()
    jobs = all_jobs(1000 * options.seed)
    if options.job:
        named = (text.split(",") for text in options.job)
        jobs = [Job(int(seed), *words, debug == "True") for seed, *words, debug in named]
    elif not options.whole:
        jobs = part_of(jobs, options.seed)
    if options.print:
        return print(*(Program(job.seed, job.language).in_c("callees") for job in jobs))
    counts, faults = Counter(), 0
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for some_counts, some_faults in pool.map(judge, jobs):
            counts, faults = counts + some_counts, faults + len(some_faults)
            for fault in some_faults:
                print(fault, flush=True)
    print(
        f"{len(jobs)} programs of {FUNCTIONS} signatures, as callers and as callees, on their way to each other target:"
    )
    for outcome, count in sorted(counts.items()):
        print(f"{count:7} {outcome}")
    sys.exit(f"{faults} failed" if faults else 0 if counts["ran"] else "nothing ran")


if __name__ == "__main__":
    main()
