"""Runs the timer, each time in a new process."""

import os
import resource
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Timing(NamedTuple):
    milliseconds: float
    reading_milliseconds: float
    instructions: float
    module_kib: float
    extra_kib: float


@dataclass(frozen=True)
class Job:
    plugin: Path
    pipeline: str
    setup: str = ""
    small_stack: bool = False
    triple: str = ""


@dataclass(frozen=True)
class Host:
    """The folder that scripts/bench prepared for one Julia or one LLVM."""

    folder: Path

    def workload(self, name: str) -> Path:
        return self.folder / "workloads" / name

    def ours(self, pipeline: str, setup: str = "", small_stack: bool = False) -> Job:
        return Job(self.folder / "build/release/libllvm_addrspaces.so", pipeline, setup, small_stack)

    def with_assertions(self, pipeline: str) -> Job:
        return Job(self.folder / "checked/release/libllvm_addrspaces.so", pipeline)

    def compile_milliseconds(self, script: Path) -> float:
        """The time that Julia's compiler takes while it runs a script."""
        code = "Base.cumulative_compile_timing(true); include(ARGS[1]); print(Base.cumulative_compile_time_ns()[1])"
        prefix = (self.folder / "julia").resolve()
        command: list[str | Path] = [prefix / "bin/julia", "--sysimage", prefix / "lib/julia/sys.so"]
        environment = os.environ | {"JULIA_DEPOT_PATH": f"{self.workload('depot')}:"}
        return (
            float(subprocess.check_output([*command, "--startup-file=no", "-e", code, script], env=environment)) / 1e6
        )

    def theirs(self, pipeline: str) -> Job:
        return Job(self.folder / "julia/lib/julia/libjulia-codegen.so", pipeline)

    def run(self, file: Path, job: Job, output: Path | None = None, verifies: bool = True) -> Timing:
        def set_stack() -> None:
            hard_limit = resource.getrlimit(resource.RLIMIT_STACK)[1]
            resource.setrlimit(resource.RLIMIT_STACK, (1 << 20 if job.small_stack else hard_limit, hard_limit))

        command: list[str | Path] = [self.folder / "timer", job.plugin, file, job.setup, job.pipeline]
        command += [output] if output else []
        environment = os.environ | {"TIMER_TRIPLE": job.triple} | ({} if verifies else {"TIMER_SKIPS_VERIFIER": "1"})
        figures = subprocess.check_output(command, text=True, env=environment, preexec_fn=set_stack)
        return Timing(*map(float, figures.split()))

    def rounds(self, file: Path, jobs: list[Job], count: int) -> list[list[Timing]]:
        """The jobs take turns, so that a slow spell of the machine hits them alike. The first round verifies."""
        return [[self.run(file, job, verifies=turn == 0) for job in jobs] for turn in range(count)]

    def medians(self, file: Path, jobs: list[Job], count: int) -> list[Timing]:
        return medians_of(self.rounds(file, jobs, count))


def medians_of(rounds: list[list[Timing]]) -> list[Timing]:
    """One for each job."""
    return [Timing(*map(statistics.median, zip(*of_job, strict=True))) for of_job in zip(*rounds, strict=True)]
