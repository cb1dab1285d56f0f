"""Builds kernels for CUDA and ROCm, and judges the results by the target's own tools and against clang's."""

import argparse
import re
import sys
from collections import Counter

import programs
from building import GPUS, Cuda, Rocm, as_clang_has_it, build_variant, compile_for, variants_of, with_library
from differences import explain
from hosting import follow
from interfaces import hidden_arguments
from toolchain import CLANG, SPIR, ToolError, clang, passes, tool

HANDLE_BYTES = 8
WORK_ITEMS = """kernel void k(global ulong4 *out) {
  *out = (ulong4)(get_global_id(0), get_global_id(1), get_global_id(2), get_work_dim());
}"""


def check_against_host(gpu, facts, launches):
    """A host that follows the report passes as many arguments as the runtime expects, each of the right size."""
    for launch in launches:
        sizes = {key[1]: size for key, size in facts.items() if (key[0], key[2]) == (launch.kernel, "size")}
        of_local = 4 if gpu.name == "ROCm" else None
        passed = [
            content.nbytes if kind == "value" else of_local if kind == "local" else HANDLE_BYTES
            for kind, content in launch.arguments
        ]
        if sizes != dict(enumerate(passed)):
            raise ToolError(f"{launch.kernel} takes arguments of {list(sizes.values())} bytes, and gets {passed}")


class Judge:
    def __init__(self):
        self.counts, self.faults = Counter(), 0

    def fault(self, what, why):
        self.faults += 1
        print(f"FAILED: {what}: {why}", flush=True)

    def check(self, gpu, program, variant):
        built = build_variant(gpu, program, variant)
        facts = gpu.read(built.code)
        check_against_host(gpu, facts, follow(built.report, program.launches))
        clangs = as_clang_has_it(gpu, program, variant.level)
        differences = list(explain(gpu, clangs, facts, built.report, variant))
        if unexplained := [it for it, reason in differences if not reason]:
            lines = (f"{it.kernel} {it.index} {it.field} is {it.ours}, and {it.clangs} by clang" for it in unexplained)
            raise ToolError("; ".join(lines)[:1000])
        for reason, _ in {(reason, it.kernel) for it, reason in differences}:
            self.counts[f"{gpu.name}, differs from clang: {reason}"] += 1
        for lacks in built.lacks.values():
            outcome = f"compiled, but libclc lacks {' and '.join(sorted(lacks))}" if lacks else "linked"
            self.counts[f"{gpu.name}, {outcome}"] += 1

    def check_cuda_source(self, path, level):
        gpu = Cuda()
        mode = ("-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib", f"--cuda-gpu-arch={gpu.processor}")
        module = tool(CLANG, *mode, level, "-c", "-emit-llvm", "-o", "-", path)
        gpu.finish(compile_for(gpu, passes(module, "narrow-addrspaces")), True)
        self.counts["CUDA, from CUDA's language through narrowing"] += 1
        for form in ("", "logical"):
            gpu.finish(compile_for(gpu, passes(module, f"lower-generic-pointers<{form}>")), True)
        self.counts["CUDA, from CUDA's language through lowering"] += 1

    def check_work_items(self):
        """The library must read those hidden arguments in which, by the notes, ROCm puts what it asks for."""
        gpu, wanted = Rocm(), ["global_offset_x", "global_offset_y", "global_offset_z", "grid_dims"]
        module = with_library(gpu, passes(clang(WORK_ITEMS, SPIR, "-x", "cl", "-O2"), f"retarget<triple={gpu.triple}>"))
        base = re.search(r"(%\w+) = .*@llvm.amdgcn.implicitarg.ptr", module.decode())[1]
        offsets = re.findall(rf"(load|getelementptr) .* {base}, (?:i64 (\d+))?", module.decode())
        kinds = hidden_arguments(compile_for(gpu, module))
        if (read := sorted(str(kinds.get(int(offset or 0))) for _, offset in offsets)) != wanted:
            raise ToolError(f"the library reads {read}")

    def attempt(self, what, check, *arguments):
        try:
            check(*arguments)
        except ToolError as error:
            self.fault(what, error)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", metavar="NAME", help="build the programs that have this in their names")
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 0), metavar=("FIRST", "END"))
    parser.add_argument("--turns", type=int, metavar="N", help="give each program N of its variants on each GPU")
    parser.add_argument("--first-turn", type=int, default=0, metavar="N", help="start with another variant")
    options = parser.parse_args()
    judge = Judge()
    judge.attempt("the work items on ROCm", judge.check_work_items)
    for number, program in enumerate(programs.named(options.real, options.seeds)):
        for place, gpu in enumerate(GPUS):
            for variant in variants_of(program, options.first_turn + number + 5 * place, options.turns):
                judge.attempt(f"{program.name} for {gpu.name}, {variant}", judge.check, gpu, program, variant)
    for path in sorted(programs.HERE.glob("sources/*.cu")):
        for level in ("-O0", "-O2") if options.real is not None and options.real in f"sources/{path.name}" else ():
            judge.attempt(f"{path.name} at {level}", judge.check_cuda_source, path, level)
    for what, count in sorted(judge.counts.items()):
        print(f"{count:6} {what}")
    sys.exit(f"{judge.faults} failed" if judge.faults else 0 if judge.counts else "nothing was chosen")


if __name__ == "__main__":
    main()
