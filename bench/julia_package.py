"""Times the Julia package: its build, and then its first call in each run of Julia."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent


class Seconds(NamedTuple):
    building: float
    starting_julia: float
    loading: float
    first_call: float


def measure(julia: Path, headers: Path, rounds: int) -> Seconds:
    """It starts from an empty depot."""
    with tempfile.TemporaryDirectory() as depot:
        environment = os.environ | {
            "JULIA_DEPOT_PATH": f"{depot}:",
            "JULIA_LOAD_PATH": f"{HERE.parent / 'julia'}:@stdlib",
            "LLVM_ADDRSPACES_INCLUDE_DIR": str(headers),
            "LLVM_ADDRSPACES_LIB": "",
            "CCACHE_DISABLE": "1",
        }

        def run(*arguments: str | Path) -> tuple[float, str]:
            start = time.perf_counter()
            printed = subprocess.check_output([julia, "--startup-file=no", *arguments], env=environment, text=True)
            return time.perf_counter() - start, printed

        run("-e", "using LLVMAddrspaces")
        building, _ = run("-e", "using LLVMAddrspaces; LLVMAddrspaces.build()")
        runs = [(run("-e", "")[0], *map(float, run(HERE / "first_call.jl")[1].split())) for _ in range(rounds)]
    return Seconds(building, *map(statistics.median, zip(*runs, strict=True)))
