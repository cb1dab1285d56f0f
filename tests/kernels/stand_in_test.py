"""Tests the runner for CUDA against stand_in_driver.c: right jobs pass, and each kind of wrong one fails."""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import programs
from cuda_driver import LIBRARY
from cuda_prepare import jobs_of, routes_of, timed_jobs, write_folder
from runtimes import pocl
from toolchain import CLANG, tool

WIDE = 4


def launched(folder, jobs, **environment):
    """The status and the output of the folder's own script."""
    write_folder(folder, jobs)
    environment = os.environ | {"LD_LIBRARY_PATH": str(folder.parent)} | environment
    command = [sys.executable, "-E", folder / "cuda_launch.py"]
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode, done.stdout


def spoiled(job):
    """Wrong jobs, each named by a pattern for its message."""
    initializer, first, second = job.launches

    def with_wide_at(offset):
        arguments = [*second.arguments[:WIDE], ("value", np.array([offset], "u4")), *second.arguments[WIDE + 1 :]]
        return {"launches": [initializer, first, replace(second, arguments=arguments)]}

    changes = {
        "a wrong buffer: hosted: buffer 0 has": {"wanted": [job.wanted[0], [job.wanted[1][0] + 1]]},
        "other printing: it prints": {"printed": job.printed[1:]},
        "no initializer: hosted: buffer 0 has": {"launches": [first, second]},
        "buffers that overlap: hosted: buffer 0 has": with_wide_at(0),
        "an offset that is not aligned: cuLaunchKernel gives 700": with_wide_at(16),
    }
    return {message: replace(job, route=message.split(":")[0], **change) for message, change in changes.items()}


def main(folder):
    tool(CLANG, "-shared", "-fPIC", "-Werror", programs.HERE / "stand_in_driver.c", "-o", folder / LIBRARY)
    reference = pocl()
    packed, unpacked = jobs_of(reference, programs.hosted(), routes_of([]))
    status, text = launched(folder / "right", [packed, replace(packed, is_timed=True)])
    assert status == 0 and "0.250 ms for" in text and "2 jobs with 4 launches agree with PoCL on a stand-in" in text, (
        text
    )

    # In the other order the buffers follow the block, whose 32 bytes are padded to their alignment.
    last = unpacked.launches[-1]
    assert [int(last.arguments[index][1][0]) for index in (2, WIDE, 5)] == [0, 64, 0] and last.dynamic_bytes == 640, (
        last
    )

    wrong = spoiled(packed)
    status, text = launched(folder / "wrong", wrong.values())
    assert status == 1 and all(message in text for message in wrong), text
    status, text = launched(folder / "no GPU", [packed], STAND_IN_HAS_NO_GPU="1")
    assert text.startswith("Skipped"), text

    # The stand-in cannot run these, but their times mean nothing unless the helper stays and only one is narrowed.
    helpers = (re.findall(rb"(?ms)^\.func [^;{]*walk[^;{]*\{.*?^}", job.ptx) for job in timed_jobs(reference))
    loads = [set(re.findall(rb"ld\.(global|shared|u32)", b"".join(bodies))) for bodies in helpers]
    assert loads == [{b"u32"}, {b"global", b"shared", b"u32"}], loads
    print("The runner for CUDA passes right jobs on a stand-in driver, and fails wrong ones")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
