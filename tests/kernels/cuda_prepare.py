"""Prepares jobs for a GPU in a folder, along with the script that launches them. That machine then needs no LLVM."""

import argparse
import itertools
import shutil
from pathlib import Path

import numpy as np
import programs
from building import DOCUMENTED, ORDERS, Cuda, Variant, build, input_of, pipeline_of, variants_of
from cuda_jobs import Job, write_job
from hosting import follow
from routes import in_spir
from runtimes import pocl

SCRIPTS = ("cuda_launch.py", "cuda_driver.py", "cuda_jobs.py", "launches.py")
PACKS = ",".join(f"pack-variables<space={space};whole-program>" for space in ("local", "global"))
PACKINGS = {
    "packing, then unpacking": f"lower-generic-pointers,{PACKS},{{retarget}}",
    "unpacking, then packing": f"lower-generic-pointers,unpack-params<space=local>,{PACKS},{{retarget}}",
}
TIMED = {"without narrowing": "{retarget}", "with narrowing": ORDERS["narrowing alone"]}
TIMED_ITEMS = 1 << 18
PLAIN = Variant("-O2", False, False, DOCUMENTED)


def routes_of(variants):
    """Each is a name, the form of the input and the passes."""
    yield from ((str(variant), variant, ORDERS[variant.order]) for variant in variants)
    yield from ((name, PLAIN, order) for name, order in PACKINGS.items())


def jobs_of(reference, program, routes, is_timed=False):
    wanted = reference.run(in_spir(program, "-O0"), program.launches)
    printed = reference.printed() if "printf" in program.source else []
    for route, variant, order in routes:
        built = build(Cuda(), input_of(program, *variant[:3]), pipeline_of(Cuda(), order))
        kept = [not built.lacks[launch.kernel] for launch in program.launches]
        if any(kept):
            launches = follow(built.report, list(itertools.compress(program.launches, kept)))
            buffers = list(itertools.compress(wanted, kept))
            yield Job(program.name, route, built.loadable, launches, buffers, printed, is_timed)


def timed_jobs(reference):
    buffers = {"in": np.random.default_rng(1).integers(0, 1024, 1024, "u4"), "out": np.zeros(TIMED_ITEMS, "u4")}
    program = programs.own("helpers", ((TIMED_ITEMS,), (256,)), **buffers)
    return jobs_of(reference, program, [(name, PLAIN, order) for name, order in TIMED.items()], is_timed=True)


def write_folder(folder, jobs):
    folder.mkdir(parents=True)
    for script in SCRIPTS:
        shutil.copy(programs.HERE / script, folder)
    for number, job in enumerate(jobs):
        write_job(folder / f"{number:05}.json", job)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new one")
    parser.add_argument("--real", metavar="NAME", default="", help="only the programs that have this in their names")
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 6), metavar=("FIRST", "END"))
    parser.add_argument("--turns", type=int, metavar="N", help="give each program N of its variants")
    options = parser.parse_args()
    reference = pocl()

    def jobs():
        for number, program in enumerate(programs.named(options.real, options.seeds)):
            yield from jobs_of(reference, program, routes_of(variants_of(program, number, options.turns)))
        yield from timed_jobs(reference)

    write_folder(options.folder, jobs())
    print(f"Take {options.folder} to a machine with a GPU, and run its cuda_launch.py there")


if __name__ == "__main__":
    main()
