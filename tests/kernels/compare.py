"""Runs kernels before and after our passes, and compares the buffers."""

import argparse
import random
import sys
from collections import Counter

import lowering
import packing
import programs
from launches import difference, inputs_of
from routes import ROUTES as KEEPING_SIGNATURES
from routes import Packed, in_spir
from runtimes import RunError, oclgrind, pocl
from toolchain import ToolError, only, tool

ROUTES = KEEPING_SIGNATURES | packing.ROUTES | lowering.ROUTES


class Judge:
    def __init__(self):
        self.pocl, self.oclgrind = pocl(), oclgrind()
        self.counts, self.faults = Counter(), 0

    def fault(self, what, why):
        self.faults += 1
        print(f"FAILED: {what}: {why}", flush=True)

    def reference(self, program, level):
        buffers = self.pocl.run(in_spir(program, level), program.launches)
        for launch, left in zip(program.launches, buffers, strict=True):
            assert difference(inputs_of(launch), left), f"{launch.kernel} does nothing with these arguments"
        return buffers

    def check_route(self, program, level, route, wanted):
        module = ROUTES[route](program, level)
        if module is None:
            return
        module, launches = module if isinstance(module, Packed) else (module, program.launches)
        module = only(module, [launch.kernel for launch in launches])
        text = tool("opt", "-S", "-passes=strip-dead-prototypes", stdin=module)
        is_generic = b"addrspacecast" in text or b"addrspace(4)" in text
        # The optimizer may make two spaces meet.
        if is_generic and program.is_decidable and level == "-O0" and route != "narrowing" and " on " not in route:
            raise RunError("a generic pointer is left")
        runtime = self.pocl if is_generic else self.oclgrind
        got = runtime.run(module, launches)[-len(wanted) :]
        for launch, first, second in zip(program.launches, wanted, got, strict=True):
            if found := difference(first, second):
                raise RunError(f"{launch.kernel} on {runtime.name}: {found}")
        self.counts[f"{route}, on {runtime.name}"] += len(program.kernels)

    def check(self, program, levels, routes, takes_turns=False):
        self.counts["kernels"] += len(program.kernels)
        for level in levels:
            wanted = self.reference(program, level)
            for route in routes[levels.index(level) :: len(levels)] if takes_turns else routes:
                try:
                    self.check_route(program, level, route, wanted)
                except (RunError, ToolError) as error:
                    self.fault(f"{program.name} at {level}, {route}", error)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", metavar="NAME", help="run the real programs that have this in their names")
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 0), metavar=("FIRST", "END"))
    parser.add_argument("--route", action="append", choices=[*ROUTES], help="all by default")
    parser.add_argument("--level", action="append", choices=["0", "1", "2"], help="of optimization; 0 and 2 by default")
    parser.add_argument("--turns", action="store_true", help="give most real programs each route at one level")
    parser.add_argument("--sample", type=int, metavar="N", help="give each seed one level and N routes")
    options = parser.parse_args()
    judge, routes = Judge(), options.route or [*ROUTES]
    levels = [f"-O{level}" for level in options.level or "02"]
    for number, program in enumerate(programs.real() if options.real is not None else ()):
        if options.real in program.name:
            # The few that have generic pointers, such as those with helpers, always take each route at each level.
            takes_turns = options.turns and b"addrspace(4)" not in tool("llvm-dis", stdin=in_spir(program, "-O0"))
            judge.check(program, levels[:: -1 if number % 2 else 1], routes, takes_turns)
    for seed in range(*options.seeds):
        dice = random.Random(seed)
        chosen = ([dice.choice(levels)], dice.sample(routes, options.sample)) if options.sample else (levels, routes)
        judge.check(programs.generated(seed), *chosen)
    for what, count in sorted(judge.counts.items()):
        print(f"{count:6} {what}")
    sys.exit(f"{judge.faults} failed" if judge.faults else 0 if judge.counts else "nothing was chosen")


if __name__ == "__main__":
    main()
