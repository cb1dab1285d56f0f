"""Prints the tables of docs/performance.md. scripts/bench prepares the folder that it reads."""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import julia_package
import kernels
import synthetic
from chart import bar_chart
from comparison import differing_bodies, special_mentions
from timing import Host, Job, Timing, medians_of

Workload = tuple[str, Host, Path]
Generator = Callable[[int], synthetic.Lines]
OURS, THEIRS = "remove-julia-addrspaces", "RemoveJuliaAddrspaces"
OUR_PROPAGATION, THEIR_PROPAGATION = "propagate-julia-addrspaces", "PropagateJuliaAddrspaces"
SIZES = (10_000, 100_000)
GROWTH_COLUMNS = ["Pass", "Input", "At 10,000", "Growth to 100,000", "Extra memory"]
GROWING_INPUTS: dict[str, list[Generator]] = {
    OURS: [
        synthetic.cast_chain,
        synthetic.casts_with_debug_records,
        synthetic.globals_in_a_table,
        synthetic.globals_in_a_node,
        synthetic.named_structs,
        synthetic.numbered_structs,
        synthetic.intrinsic_overloads,
        synthetic.byval_parameters,
    ],
    "move-params<to=1>": [synthetic.byval_parameters, synthetic.nonnull_parameters],
    OUR_PROPAGATION: [synthetic.casts_with_debug_records],
    "replace-ptrs-with-ints": [synthetic.nonnull_parameters, synthetic.offsets_with_debug_records],
    "replace-ptrs-with-ints<keep-external>": [synthetic.invokes_into_a_phi],
}


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def ms(timing: Timing) -> str:
    return f"{timing.milliseconds:,.0f} ms" if timing.milliseconds >= 100 else f"{timing.milliseconds:.3g} ms"


def times(slow: Timing, fast: Timing) -> str:
    return f"{slow.milliseconds / fast.milliseconds:.1f}"


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.old, self.new, self.latest = (Host(folder / name) for name in ("julia-1.10", "julia-1.12", "llvm-22"))
        self.older = Host(folder / "llvm-19")

    def workloads(self) -> list[Workload]:
        return [("JIT modules, Julia 1.12", self.new, self.new.workload("jit")), *self.images()]

    def images(self) -> list[Workload]:
        """These are not optimized yet, which is when Julia propagates."""
        return [
            ("Package image, Julia 1.12", self.new, self.new.workload("package.bc")),
            ("System image, Julia 1.12", self.new, self.new.workload("sysimage.bc")),
            ("System image, Julia 1.10", self.old, self.old.workload("sysimage.bc")),
        ]

    def generated(self, generate: Generator, size: int) -> Path:
        file = self.folder / "generated.ll"
        file.write_text("\n".join(generate(size)))
        return file

    def removal(self) -> None:
        ratios = ["Over plain", "Over Julia's", "`skip-metadata` over plain", "`skip-metadata` over Julia's"]
        table(
            "Removing Julia's spaces", "Workload", "Instructions", "Julia's", "Plain", "Ours", *ratios, "Extra memory"
        )
        bars = []
        for label, host, file in self.workloads():
            jobs = [host.theirs(THEIRS), host.ours("plain"), host.ours(OURS), host.ours(f"{OURS}<skip-metadata>")]
            rounds = host.rounds(file, jobs, 3 if "sys" in file.name else 41 if file.is_dir() else 21)
            theirs, plain, *ours = medians_of(rounds)
            # The two are close, and two medians may come from different spells of the machine.
            leads = [
                statistics.median(runs[1].milliseconds / runs[own].milliseconds for runs in rounds) for own in (2, 3)
            ]
            memory = f"{max(run.extra_kib / run.module_kib for run in ours):.1%}" if file.is_file() else ""
            speed = [ms(theirs), ms(plain), ms(ours[0])]
            for lead, run in zip(leads, ours, strict=True):
                speed += [f"{lead:.2f}", times(theirs, run)]
            row(label, f"{theirs.instructions:,.0f}", *speed, memory)
            bars.append((label, [theirs.milliseconds / run.milliseconds for run in ours]))
        (self.folder / "speedup.svg").write_text(bar_chart("Speed-up over Julia's pass", bars))

    def compilation(self) -> None:
        table("A whole compile, in Julia 1.12", "Compiling", "Julia's pass", "Ours", "Share saved")
        script, jobs = Path(__file__).parent / "workloads/Package.jl", [self.new.theirs(THEIRS), self.new.ours(OURS)]
        whole = statistics.median(self.new.compile_milliseconds(script) for _ in range(3))
        theirs, ours = self.new.medians(self.new.workload("jit"), jobs, 5)
        row(f"{whole:,.0f} ms", ms(theirs), ms(ours), f"{(theirs.milliseconds - ours.milliseconds) / whole:.1%}")

    def package(self) -> None:
        table("The Julia package", "Julia", "Building", "Loading", "First call", "First call, over starting Julia")
        for version, host in (("1.10", self.old), ("1.12", self.new)):
            took = julia_package.measure(host.folder / "julia/bin/julia", host.folder / "llvm/include", 11)
            waits = (f"{seconds * 1000:.0f} ms" for seconds in (took.loading, took.first_call))
            row(version, f"{took.building:.0f} s", *waits, f"{took.first_call / took.starting_julia:.2f}")

    def outputs(self, workloads: list[Workload], ours: str, theirs: str) -> Iterator[tuple[str, Path, Path]]:
        """For each workload, a label and the text that each pipeline gives."""
        outputs = self.folder / "ours.ll", self.folder / "theirs.ll"
        for label, host, file in workloads:
            host.run(file, host.with_assertions(ours), outputs[0])
            host.run(file, host.theirs(theirs), outputs[1])
            yield label, *outputs
        for output in outputs:
            output.unlink()

    def bodies(self) -> None:
        table("Function bodies, against those of Julia's pass", "Workload", "Definitions", "Different")
        for label, ours, theirs in self.outputs(self.workloads(), OURS, THEIRS):
            count, different = differing_bodies(ours, theirs)
            row(label, count, len(different))
            if different or not count:
                sys.exit(f"compare {different[:3]} in {ours} and {theirs}")

    def lifts(self) -> None:
        table("Lifted accesses, against Julia's pass", "Workload", "Accesses", "Only we lift", "Only Julia lifts")
        for label, ours, theirs in self.outputs(self.images(), OUR_PROPAGATION, THEIR_PROPAGATION):
            pairs = zip(special_mentions(ours), special_mentions(theirs), strict=True)
            signs = Counter((one > other) - (one < other) for one, other in pairs)
            row(label, signs.total(), signs[-1], signs[1])
            if signs[1] or not signs:
                sys.exit(f"compare {ours} and {theirs}")

    def growth_row(
        self,
        host: Host,
        pipeline: str,
        generate: Generator,
        peer: Job | None = None,
        rounds: int = 5,
        last_cell: str = "",
    ) -> None:
        """The peer runs at the small size alone: LLVM's and Julia's passes take minutes at the large one."""
        ours = host.ours(pipeline, small_stack=True)
        small, *theirs = host.medians(self.generated(generate, SIZES[0]), [ours, peer] if peer else [ours], rounds)
        (large,) = host.medians(self.generated(generate, SIZES[1]), [ours], 3)
        memory = f"{small.extra_kib / 1024:.1f} to {large.extra_kib / 1024:.1f} MiB"
        against = [last_cell] if last_cell else [times(timing, small) for timing in theirs]
        row(f"`{pipeline}`", generate.__name__.replace("_", " "), ms(small), times(large, small), memory, *against)

    def growth(self) -> None:
        table("Growth", *GROWTH_COLUMNS)
        for pipeline, generators in GROWING_INPUTS.items():
            for generate in generators:
                self.growth_row(self.latest, pipeline, generate)

    def bases(self) -> None:
        table("Base pointers", *GROWTH_COLUMNS, "Speed-up over LLVM's pass")
        for generate in (synthetic.phi_chain, synthetic.phi_web):
            self.growth_row(self.new, "lower-base-pointers", generate, self.new.ours("rewrite-statepoints-for-gc"), 1)

    def splitting(self) -> None:
        table("Splitting derived pointers", *GROWTH_COLUMNS)
        for generate in (synthetic.phi_chain, synthetic.phi_web, synthetic.phis_in_one_block):
            self.growth_row(self.new, "split-derived-pointers<complete>", generate)
        self.growth_row(self.new, "split-derived-pointers<julia;complete>", synthetic.reloaded_array_data)

    def integers(self) -> None:
        pipeline, text = "replace-ptrs-with-ints", self.folder / "package.ll"
        table("Pointers to integers", "Input", "Instructions", "Pass", "Parsing the text", "Share")

        def measure(label: str, file: Path) -> None:
            (ours,) = self.new.medians(file, [self.new.ours(pipeline)], 5)
            parsing = ours.reading_milliseconds
            row(
                label, f"{ours.instructions:,.0f}", ms(ours), f"{parsing:,.0f} ms", f"{ours.milliseconds / parsing:.0%}"
            )

        for size in SIZES:
            measure(f"{size:,} small functions", self.generated(synthetic.list_functions, size))
        self.new.run(self.new.workload("package.bc"), self.new.ours(f"{OURS},remove-ni"), text)
        measure("Package image, without Julia's spaces", text)

    def propagation(self) -> None:
        pipeline, peer = OUR_PROPAGATION, THEIR_PROPAGATION
        table("Propagation", "Workload", "Julia's pass", "Ours", "Speed-up")
        for label, host, file in self.images():
            theirs, ours = host.medians(file, [host.theirs(peer), host.ours(pipeline)], 3)
            row(label, ms(theirs), ms(ours), times(theirs, ours))

    def chains(self) -> None:
        table("Propagation along one chain", *GROWTH_COLUMNS, "Speed-up over Julia's pass")
        for generate in (synthetic.liftable_accesses, synthetic.tracked_accesses):
            self.growth_row(self.new, OUR_PROPAGATION, generate, self.new.theirs(THEIR_PROPAGATION), 21)

    def narrowing(self) -> None:
        """The Attributor takes minutes on larger inputs than these."""
        table("Narrowing", *GROWTH_COLUMNS, "Speed-up over the Attributor, at 1,000")
        host, pipeline = self.latest, "narrow-addrspaces"
        jobs = [
            replace(host.ours(text), triple=kernels.AMDGPU) for text in (pipeline, "attributor,infer-address-spaces")
        ]
        for generate in (
            kernels.callers_that_agree,
            kernels.callers_that_disagree,
            kernels.structs_through_helpers,
            kernels.one_call_chain,
            kernels.chain_of_integers,
        ):
            ours, theirs = host.medians(self.generated(generate, 1000), jobs, 3)
            self.growth_row(host, pipeline, generate, last_cell=times(theirs, ours))

        table(
            "Narrowing up to the limit of copies", "Functions", "Pass", "Extra memory", "Speed-up over the Attributor"
        )
        for size in (50, 500):
            ours, theirs = host.medians(self.generated(kernels.doubling_call_graph, size), jobs, 3)
            row(size, ms(ours), f"{ours.extra_kib / 1024:.1f} MiB", times(theirs, ours))

    def lowering(self) -> None:
        table("Lowering", *GROWTH_COLUMNS)
        inputs = (kernels.mixed_call_chain, kernels.mixed_accesses_in_one_block, kernels.mixed_accesses_into_a_phi)
        for pipeline in ("lower-generic-pointers", "lower-generic-pointers<logical>"):
            for generate in inputs:
                self.growth_row(self.latest, pipeline, generate)
        # It is the older LLVMs that walk a compile unit for each copy.
        for pipeline in ("narrow-addrspaces", "lower-generic-pointers"):
            self.growth_row(self.older, pipeline, kernels.copies_with_debug_info)

    def retargeting(self) -> None:
        table("Retargeting", *GROWTH_COLUMNS, "Share of parsing the text")
        routes = [(kernels.spir_kernels, triple) for triple in (kernels.AMDGPU, "nvptx64", "x86_64")]
        for generate, triple in [*routes, (kernels.cpu_functions, "spirv64;keep-signatures")]:
            pipeline = f"retarget<triple={triple}>"
            (ours,) = self.latest.medians(self.generated(generate, SIZES[0]), [self.latest.ours(pipeline)], 5)
            self.growth_row(
                self.latest, pipeline, generate, last_cell=f"{ours.milliseconds / ours.reading_milliseconds:.1%}"
            )

    def packing(self) -> None:
        """LLVM's pass takes minutes on larger inputs than these."""
        table("Packing", *GROWTH_COLUMNS, "Speed-up over LLVM's pass, at 1,000")
        host, pipeline = self.latest, "pack-variables<space=local>"
        jobs = [replace(host.ours(text), triple=kernels.AMDGPU) for text in (pipeline, "amdgpu-lower-module-lds")]
        for generate in (kernels.many_kernels, kernels.many_variables, kernels.deep_calls):
            ours, theirs = host.medians(self.generated(generate, 1000), jobs, 3)
            self.growth_row(host, pipeline, generate, last_cell=times(theirs, ours))


TIMINGS = [Bench.removal, Bench.compilation, Bench.growth, Bench.bases, Bench.integers, Bench.propagation, Bench.chains]
TIMINGS += [Bench.splitting, Bench.narrowing, Bench.lowering, Bench.retargeting, Bench.packing, Bench.package]
# These print whole system images, which takes long, so they run only when named.
COMPARISONS = [Bench.bodies, Bench.lifts]


def main() -> None:
    suites = {suite.__name__: suite for suite in TIMINGS + COMPARISONS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("suites", nargs="*", help=f"some of: {', '.join(suites)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(suites):
        parser.error(f"no suite is called {min(unknown)}; choose from {', '.join(suites)}")
    for name in arguments.suites or [suite.__name__ for suite in TIMINGS]:
        suites[name](Bench(arguments.folder))


if __name__ == "__main__":
    main()
