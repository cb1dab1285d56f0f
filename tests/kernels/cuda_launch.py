"""Launches a folder's jobs on a GPU, and compares the buffers and the printing with PoCL's. It needs only numpy."""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cuda_driver import Driver, DriverError
from cuda_jobs import read_job
from launches import difference

PATIENCE_SECONDS = 120
REPEATS = 20
JOBS_AT_ONCE = 8


def run_here(path):
    """The standard output is the kernels'. The last line of the other stream holds the time or the fault."""
    job = read_job(path)
    try:
        module = Driver().load(job.ptx)
        got = [module.run(launch) for launch in job.launches]
        first = len(got) - len(job.wanted)
        for launch, wanted, buffers in zip(job.launches[first:], job.wanted, got[first:], strict=True):
            if found := difference(wanted, buffers):
                sys.exit(f"{launch.kernel}: {found}")
        print(json.dumps(module.milliseconds(job.launches[-1], REPEATS) if job.is_timed else None), file=sys.stderr)
    except DriverError as error:
        sys.exit(str(error))


def run_apart(path, job):
    """Gives the fault and the time. After a fault on the device, the driver fails every call of that process."""
    try:
        command = [sys.executable, "-B", __file__, "--job", path]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        return "it gave no answer", None
    if done.returncode:
        return done.stderr.strip() or "it crashed", None
    # Work items print in any order, and a timed kernel runs more often.
    if not job.is_timed and sorted(done.stdout.splitlines()) != sorted(job.printed):
        return f"it prints {done.stdout.splitlines()}, and not {job.printed}", None
    return None, json.loads(done.stderr.splitlines()[-1])


def run_all(folder, card):
    paths, faults, launches = sorted(folder.glob("*.json")), 0, 0
    jobs = {path: read_job(path) for path in paths}
    # Starting the driver takes most of a job's time. One that is timed has the card to itself.
    with ThreadPoolExecutor(JOBS_AT_ONCE) as pool:
        started = {path: pool.submit(run_apart, path, job) for path, job in jobs.items() if not job.is_timed}
    for path, job in jobs.items():
        fault, milliseconds = started[path].result() if path in started else run_apart(path, job)
        if fault:
            faults += 1
            print(f"FAILED: {job.program}, {job.route}: {fault}", flush=True)
            continue
        launches += len(job.wanted)
        if job.is_timed:
            print(f"{milliseconds:9.3f} ms for {job.program}, {job.route}", flush=True)
    print(f"{len(paths) - faults} jobs with {launches} launches agree with PoCL on {card}")
    sys.exit(f"{faults} failed" if faults else 0 if paths else f"{folder} has no jobs")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent, help="this one by default")
    parser.add_argument("--job", type=Path, help="run only this file, in this process")
    parser.add_argument("--probe", action="store_true", help="only say whether there is a GPU")
    options = parser.parse_args()
    if options.job:
        return run_here(options.job)
    try:
        card = Driver().name
    except DriverError as error:
        print(f"Skipped launching on CUDA, since there is no GPU: {error}")
        sys.exit(1)
    return print(f"Found {card}") if options.probe else run_all(options.folder, card)


if __name__ == "__main__":
    main()
