"""Prints the tables of docs/performance.md. scripts/bench prepares the folder that it reads."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import synthetic
from chart import bar_chart
from comparison import differing_bodies, special_mentions
from timing import Job, Julia, Timing

Generator = Callable[[int], synthetic.Lines]
OURS, THEIRS = "remove-julia-addrspaces", "RemoveJuliaAddrspaces"
OUR_PROPAGATION, THEIR_PROPAGATION = "propagate-julia-addrspaces", "PropagateJuliaAddrspaces"
SIZES = (10_000, 100_000)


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
        self.old, self.new = (Julia(version, folder / f"julia-{version}") for version in ("1.10", "1.12"))

    def images(self) -> list[tuple[str, Julia, Path]]:
        return [
            ("System image, Julia 1.12", self.new, self.new.workload("sysimage.bc")),
            ("System image, Julia 1.10", self.old, self.old.workload("sysimage.bc")),
            ("Package image, Julia 1.12", self.new, self.new.workload("package.bc")),
        ]

    def generated(self, generate: Generator, size: int) -> Path:
        file = self.folder / "generated.ll"
        file.write_text("\n".join(generate(size)))
        return file

    def removal(self) -> None:
        columns = ["Instructions", "Julia's pass", "Ours", "Speed-up", "On one thread", "Walk", "Extra memory"]
        table("Removing Julia's spaces", "Workload", *columns, "Nothing to change, in walks")
        bars = []
        for (label, julia, file), target in zip(self.images(), (40, 40, 30), strict=True):
            jobs = [julia.theirs(THEIRS), julia.ours(OURS), julia.ours(f"{OURS}<threads=1>"), julia.ours("walk")]
            jobs += [julia.ours(OURS, setup=OURS), julia.ours("walk", setup=OURS)]
            theirs, ours, alone, walk, idle, idle_walk = julia.medians(file, jobs, 3 if "sys" in file.name else 15)
            speed = [ms(theirs), ms(ours), times(theirs, ours), times(theirs, alone), ms(walk)]
            memory = f"{ours.extra_kib / ours.module_kib:.1%}"
            row(label, f"{ours.instructions:,.0f}", *speed, memory, times(idle, idle_walk))
            bars.append((label, theirs.milliseconds / ours.milliseconds, float(target)))

        table("Single functions, first run in the process", "Function", "Instructions", *columns[1:4])
        for julia in (self.new, self.old):
            totals = [0.0, 0.0]
            for file in sorted(julia.workload("small").glob("*.ll"), key=lambda file: file.stat().st_size):
                theirs, ours = julia.medians(file, [julia.theirs(THEIRS), julia.ours(OURS)], 21)
                label = f"`{file.stem}`, Julia {julia.version}"
                row(label, f"{ours.instructions:,.0f}", ms(theirs), ms(ours), times(theirs, ours))
                totals = [totals[0] + theirs.milliseconds, totals[1] + ours.milliseconds]
            bars.append((f"Single functions, Julia {julia.version}", totals[0] / totals[1], 5.0))
        (self.folder / "speedup.svg").write_text(bar_chart("Speed-up over Julia's pass (black mark: target)", bars))

    def outputs(self, ours: str, theirs: str) -> Iterator[tuple[str, Path, Path]]:
        """For each workload, a label and the text that each pipeline gives."""
        outputs = self.folder / "ours.ll", self.folder / "theirs.ll"
        workloads = self.images()
        for julia in (self.new, self.old):
            files = sorted(julia.workload("small").glob("*.ll"))
            workloads += [(f"`{file.stem}`, Julia {julia.version}", julia, file) for file in files]
        for label, julia, file in workloads:
            julia.run(file, julia.ours(ours), outputs[0])
            julia.run(file, julia.theirs(theirs), outputs[1])
            yield label, *outputs
        for output in outputs:
            output.unlink()

    def bodies(self) -> None:
        table("Function bodies, against those of Julia's pass", "Workload", "Definitions", "Different")
        for label, ours, theirs in self.outputs(OURS, THEIRS):
            count, different = differing_bodies(ours, theirs)
            row(label, count, len(different))
            if different or not count:
                sys.exit(f"compare {different[:3]} in {ours} and {theirs}")

    def lifts(self) -> None:
        table("Lifted accesses, against Julia's pass", "Workload", "Accesses", "Only we lift", "Only Julia lifts")
        for label, ours, theirs in self.outputs(OUR_PROPAGATION, THEIR_PROPAGATION):
            pairs = zip(special_mentions(ours), special_mentions(theirs), strict=True)
            signs = Counter((one > other) - (one < other) for one, other in pairs)
            row(label, signs.total(), signs[-1], signs[1])
            if signs[1] or not signs:
                sys.exit(f"compare {ours} and {theirs}")

    def growth_table(self, title: str, pipeline: str, generators: list[Generator], peer: Job | None = None) -> None:
        """The peer runs at the small size alone: LLVM's and Julia's passes take minutes at the large one."""
        peer_columns = [f"{peer.pipeline} at 10,000", "Speed-up"] if peer else []
        table(title, "Input", "10,000", "100,000", "Time grows by", "Extra memory", *peer_columns)
        ours = self.new.ours(pipeline, small_stack=True)
        for generate in generators:
            small, *theirs = self.new.medians(self.generated(generate, SIZES[0]), [ours, peer] if peer else [ours], 3)
            (large,) = self.new.medians(self.generated(generate, SIZES[1]), [ours], 3)
            memory = f"{small.extra_kib / 1024:.1f} to {large.extra_kib / 1024:.1f} MiB"
            against = [cell for timing in theirs for cell in (ms(timing), times(timing, small))]
            row(generate.__name__.replace("_", " "), ms(small), ms(large), times(large, small), memory, *against)

    def growth(self) -> None:
        generators: list[Generator] = [synthetic.cast_chain, synthetic.globals_in_a_table, synthetic.globals_in_a_node]
        self.growth_table(
            "Growth of removal", OURS, [*generators, synthetic.named_structs, synthetic.intrinsic_overloads]
        )

    def bases(self) -> None:
        peer = self.new.ours("rewrite-statepoints-for-gc")
        self.growth_table("Base pointers", "lower-base-pointers", [synthetic.phi_chain, synthetic.phi_web], peer)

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
        for label, julia, file in self.images():
            theirs, ours = julia.medians(file, [julia.theirs(peer), julia.ours(pipeline)], 3)
            row(label, ms(theirs), ms(ours), times(theirs, ours))
        generators: list[Generator] = [synthetic.liftable_accesses, synthetic.tracked_accesses]
        self.growth_table("Growth of propagation", pipeline, generators, self.new.theirs(peer))


TIMINGS = [Bench.removal, Bench.growth, Bench.bases, Bench.integers, Bench.propagation]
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
