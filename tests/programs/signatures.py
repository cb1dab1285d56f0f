"""Retargets generated signatures, and sets them against those that clang itself gives on the new target.

On CPUs each retargeted caller also runs against a natively compiled callee, and each retargeted callee against a
natively compiled caller.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# Each triple with how to link and run its programs, if they can run here.
TARGETS = {
    "x86_64-unknown-linux-gnu": (["cc"], []),
    "aarch64-unknown-linux-gnu": (["aarch64-linux-gnu-g++", "-static"], ["qemu-aarch64"]),
    "arm64-apple-macosx": None,
    "amdgcn-amd-amdhsa": None,
    "nvptx64-nvidia-cuda": None,
}
NUMBERS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "half", "float", "float", "double"]
POINTERS = ["global int *", "int *", "local int *"]
LANES = [1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 12, 16]
FUNCTIONS = 40
PRELUDE = """
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
typedef unsigned char uchar; typedef unsigned short ushort; typedef unsigned uint;
extern global int targets[128];
void wrong(int function);
"""
DRIVER = """
#include <stdio.h>
int targets[128];
static int wrongs;
void run(void);
void wrong(int function) { printf("f%d got or gave a wrong value\\n", function); ++wrongs; }
int main(void) { run(); return wrongs != 0; }
"""
# They change neither where a value travels nor its type.
HINTS = re.compile(r" (noundef|noalias|writable|dead_on_\w+|dso_local|hidden|spir_func)\b")


@dataclass
class CType:
    name: str
    # How to reach each number or pointer in it, and the type of that.
    leaves: list[tuple[str, str]]
    # Whether the IR may fail to show it well enough, so that a refusal is right.
    is_obscure: bool = False


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.typedefs = []
        self.signatures = {number: self.signature() for number in range(FUNCTIONS)}

    def named(self, definition):
        name = f"T{len(self.typedefs)}"
        self.typedefs.append("typedef " + definition.replace("NAME", name) + ";")
        return name

    def scalar(self):
        name = self.random.choice(NUMBERS + POINTERS + ["bool"])
        return CType(name, [("", name)])

    def vector(self):
        lane, count = self.random.choice(NUMBERS), self.random.choice(LANES)
        name = self.named(f"{lane} NAME __attribute__((ext_vector_type({count})))")
        return CType(name, [(f"[{index}]", lane) for index in range(count)])

    def struct(self, depth=0):
        roll, fields, leaves = self.random.random, [], []
        kind, packing = ("union" if roll() < 0.05 else "struct"), ("__attribute__((packed))" if roll() < 0.05 else "")
        is_obscure, same = (
            kind == "union" or bool(packing),
            (self.scalar if roll() < 0.7 else self.vector)() if roll() < 0.4 else None,
        )
        for index in range(self.random.choice([1, 1, 2, 2, 2, 3, 3, 4, 5])):
            field = same or self.random.choices([self.scalar, self.vector, self.struct], [8, 2, 2 - depth])[0]
            if not same:
                field = self.struct(depth + 1) if field == self.struct else field()
            if field.name == "bool" and index == 0:
                # Alone in a struct it has the IR of a `char`, and AMDGPU passes the two in the same way.
                field = CType("char", [("", "char")])
            length = self.random.choice([1, 2, 3, 4, 9]) if roll() < 0.2 else None
            aligned = f" __attribute__((aligned({self.random.choice([8, 16])})))" if roll() < 0.03 else ""
            fields.append(f"{field.name} m{index}{f'[{length}]' if length else ''}{aligned};")
            places = [f".m{index}[{at}]" for at in range(length)] if length else [f".m{index}"]
            if kind == "struct" or index == 0:
                leaves += [(place + path, ty) for place in places for path, ty in field.leaves]
            may_be_padding = field.name in ("char", "uchar", "bool") and index > 0
            is_wide = field.name.startswith("T") and len(field.leaves) > 1
            is_obscure |= field.is_obscure or bool(aligned) or may_be_padding or is_wide
        return CType(self.named(f"{kind} {packing} {{ {' '.join(fields)} }} NAME"), leaves, is_obscure)

    def any(self):
        while len((made := self.random.choices([self.scalar, self.vector, self.struct], [3, 3, 5])[0]()).leaves) > 60:
            pass
        return made

    def signature(self):
        return [self.any() for _ in range(1 + self.random.choice([0, 1, 1, 2, 3, 5, 9, 14]))]

    @staticmethod
    def each_leaf(template, variable, ty, salt):
        def value(position, leaf):
            number = (salt * 31 + position * 7) % 120 + 1
            if "*" in leaf:
                return f"({leaf})0" if "local" in leaf else f"&targets[{number}]"
            return "true" if leaf == "bool" else f"({leaf})-{number}"

        return "".join(template.format(variable + path, value(at, leaf)) for at, (path, leaf) in enumerate(ty.leaves))

    def head(self, number, name=None):
        result, *arguments = self.signatures[number]
        parameters = ", ".join(f"{ty.name} a{index}" for index, ty in enumerate(arguments)) or "void"
        return f"{result.name} {name or f'f{number}'}({parameters})"

    def callees(self):
        text = PRELUDE + "\n".join(self.typedefs) + "\n"
        for number, (result, *arguments) in self.signatures.items():
            check = f"if ({{}} != {{}}) wrong({number});\n"
            text += self.head(number) + " {\n"
            for index, ty in enumerate(arguments):
                # The callee owns its copy, so the caller must not see this.
                text += self.each_leaf(check, f"a{index}", ty, index) + f"clear(&a{index}, sizeof a{index});\n"
            text += f"{result.name} r;\n" + self.each_leaf("{} = {};\n", "r", result, 99) + "return r;\n}\n"
        clear = "static void clear(volatile void *at, int size) { while (size--) ((volatile char *)at)[size] = 0; }\n"
        return clear + text

    def callers(self):
        text = PRELUDE + "\n".join(self.typedefs) + "\n"
        for number, (result, *arguments) in self.signatures.items():
            check, names = f"if ({{}} != {{}}) wrong({number});\n", [f"a{index}" for index in range(len(arguments))]
            text += f"{self.head(number)};\n__attribute__((noinline)) static void call{number}(void) {{\n"
            for index, ty in enumerate(arguments):
                text += f"{ty.name} a{index};\n" + self.each_leaf("{} = {};\n", f"a{index}", ty, index)
            text += f"{self.head(number, '(*volatile pointer)')} = f{number};\n" if number % 3 == 0 else ""
            text += f"{result.name} r = {f'f{number}' if number % 3 else 'pointer'}({', '.join(names)});\n"
            text += self.each_leaf(check, "r", result, 99)
            text += "".join(self.each_leaf(check, f"a{index}", ty, index) for index, ty in enumerate(arguments)) + "}\n"
        return text + "void run(void) {" + "".join(f"call{number}();" for number in self.signatures) + "}\n"


def run(*command, stdin=None):
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return done.stdout


def declarations(text):
    """Struct types are spelled out, since a name says nothing of the pointers inside. One in memory is a mere size."""
    text = re.sub(r"(byval|byref|sret)\(%[\w.]+\)", r"\1(struct)", text)
    bodies = dict(re.findall(r"(?m)^(%[\w.]+) = type (.*)", text))

    if "nvptx" in text:
        # It returns a struct as its bytes, whether or not the type spells out the padding at the end.
        bodies = {name: re.sub(r"(, \[\d+ x i8\])+ }", " }", body) for name, body in bodies.items()}

    def spell(line):
        return re.sub(r"%[\w.]+", lambda name: spell(bodies[name[0]]), line)

    lines = re.findall(r"(?m)^declare.*@f\d+\(.*\)(?= |$)", text)
    return {re.search(r"@f(\d+)", line)[1]: spell(HINTS.sub("", line)) for line in lines}


class Judge:
    def __init__(self, clang, folder):
        self.clang, self.folder, self.counts = clang, folder, Counter()

    def compile(self, source, triple, level):
        flags = ["-x", "cl", "-cl-std=CL2.0", "-cl-no-stdinc", "-nogpulib", "-w", "-Xclang", "-cl-ext=+all", level]
        return run(self.clang, *flags, "-target", triple, "-c", "-emit-llvm", "-", "-o", "-", stdin=source.encode())

    def carry_over(self, program, triple, start):
        """Drops the functions that are refused with reason."""
        while True:
            heads = "".join(f"{program.head(number)} {{ for (;;) {{}} }}\n" for number in program.signatures)
            module = self.compile(PRELUDE + "\n".join(program.typedefs) + heads, start, "-O0")
            command = ["llvm-addrspaces", "-p", f"retarget<triple={triple}>", "-"]
            errors = subprocess.run(command, input=module, capture_output=True, check=False).stderr.decode()
            if not errors:
                return
            refused = re.search(r"@f(\d+) cannot get the new target's signature", errors)
            if not refused or not any(ty.is_obscure for ty in program.signatures.pop(int(refused[1]))):
                sys.exit(f"{errors}\n{program.callers()}")
            self.counts[triple, "refused"] += 1

    def compare(self, program, triple, start):
        source = program.callers()
        ours = run("llvm-addrspaces", "-p", f"retarget<triple={triple}>", "-", stdin=self.compile(source, start, "-O0"))
        theirs = run("llvm-addrspaces", "-p", "verify", "-", stdin=self.compile(source, triple, "-O0"))
        got, wanted = declarations(ours.decode()), declarations(theirs.decode())
        for number, types in program.signatures.items():
            same = got[str(number)] == wanted[str(number)]
            # A union or padding may have other types in the same registers. Running it is the judge of those.
            if not same and not any(re.search("union|aligned", self.definition(program, ty)) for ty in types):
                sys.exit(f"for {triple}:\n{got[str(number)]}\nand clang has\n{wanted[str(number)]}")
            self.counts[triple, "agree" if same else "differ in a union or padding"] += 1
        if not TARGETS[triple]:
            run("llc", "-O0", *(["-mcpu=gfx900"] if "amdgcn" in triple else []), "-o", "/dev/null", stdin=ours)

    def definition(self, program, ty):
        def expand(name):
            return re.sub(r"\bT\d+(?= m)", lambda inner: expand(inner[0]), program.typedefs[int(name[1:])])

        return expand(ty.name) if ty.name.startswith("T") else ty.name

    def execute(self, program, triple, start, level):
        linker, emulator = TARGETS[triple]
        pipeline = f"retarget<triple={triple}>" + (",default<O2>" if level == "-O2" else "")
        sides = [program.callers(), program.callees()]
        driver = run(
            self.clang, "-x", "c", "-target", triple, "-c", "-emit-llvm", "-", "-o", "-", stdin=DRIVER.encode()
        )
        for ours, native in (sides, reversed(sides)):
            retargeted = run("llvm-addrspaces", "-p", pipeline, "-", stdin=self.compile(ours, start, level))
            objects = [self.folder / f"{name}.o" for name in ("ours", "native", "driver")]
            for module, path in zip([retargeted, self.compile(native, triple, "-O0"), driver], objects, strict=True):
                run("llc", "-O0", "--relocation-model=pic", "--filetype=obj", "-o", path, stdin=module)
            run(*linker, *objects, "-o", self.folder / "program")
            run(*emulator, self.folder / "program")
            self.counts[triple, "ran"] += len(program.signatures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clang")
    parser.add_argument("seeds", type=int)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        judge = Judge(arguments.clang, Path(folder))
        for seed in range(arguments.seeds):
            for triple, runs in TARGETS.items():
                print(f"signatures of seed {seed} for {triple}", flush=True)
                program = Program(seed)
                judge.carry_over(program, triple, "spir64")
                judge.compare(program, triple, "spir64")
                if runs:
                    judge.execute(program, triple, "spir64", "-O2" if seed % 2 else "-O0")
    for (triple, outcome), count in sorted(judge.counts.items()):
        print(f"{triple}: {count} {outcome}")


if __name__ == "__main__":
    main()
