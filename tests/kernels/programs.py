"""The programs that are run: kernels from Debian's packages, and generated ones."""

import functools
import os
from dataclasses import dataclass
from pathlib import Path

import generator
import numpy as np
from launches import launch_of, parameters_of
from toolchain import SPIR, clang, link, tool

HERE = Path(__file__).parent
PACKAGES = Path(os.environ["KERNEL_PACKAGES"]) / "usr"
UFO = PACKAGES / "share/ufo"
DARKTABLE = PACKAGES / "share/darktable/kernels"
SILX = PACKAGES / "lib/python3/dist-packages/silx/resources/opencl"
# An inline function of C has no body to call at -O0. Helpers stay, since the passes are about calls.
OPENCL = ("-x", "cl", "-cl-std=CL2.0", "-fno-inline", "-Dinline=static inline")
SQUARE, LINE = ((16, 16), (8, 8)), ((64,), (16,))


@dataclass(eq=False)
class Program:
    name: str
    source: str
    flags: tuple = ()
    launches: list = None
    # A unit that is both OpenCL and C, and the rest of the program without it.
    portable: tuple = None
    mixing: generator.Mixing = generator.Mixing.NEVER

    @functools.lru_cache(maxsize=8)  # noqa: B019 - The programs live as long as the process.
    def compile(self, triple, *flags):
        return clang(self.source, triple, *OPENCL, *self.flags, *flags)

    def link_with_c(self, cpu, level, carry_over):
        unit, rest = self.portable
        in_c = clang(unit, cpu, "-x", "c", "-fno-inline", level, *self.flags)
        return link(clang(rest, SPIR, *OPENCL, *self.flags, level), carry_over(in_c))

    @property
    def is_decidable(self):
        return self.mixing is generator.Mixing.NEVER

    @property
    def kernels(self):
        return sorted({launch.kernel for launch in self.launches})


def with_launches(program, kernels):
    """`kernels` gives each one's grid, and the arguments that are not to be made up."""
    parameters = parameters_of(tool("llvm-dis", stdin=program.compile(SPIR, "-O0", "-cl-kernel-arg-info")).decode())
    program.launches = [launch_of(name, parameters[name], *shape, given) for name, (shape, given) in kernels.items()]
    return program


def from_file(path, *flags):
    return Program(f"{path.parent.name}/{path.name}", path.read_text(errors="replace"), ("-I", path.parent, *flags))


def random123():
    unit, kernels = ((HERE / name).read_text() for name in ("random123.h", "random123.cl"))
    flags = ("-I", PACKAGES / "include")
    return Program(
        "Random123", f"#define DEFINES\n{unit}{kernels}", flags, None, (f"#define DEFINES\n{unit}", unit + kernels)
    )


def each(names, shape=SQUARE, **given):
    return {name: (shape, given) for name in names.split()}


def real(name=""):
    for_silx = ("-DNIMAGE=256", "-DWORKGROUP_SIZE=16", "-DNBINS=16")
    region = np.array([0, 0, 16, 16, 0], "i4")
    chosen = {
        from_file(UFO / "transpose.cl"): each("transpose_shared", LINE),
        from_file(UFO / "reductor.cl"): each("reduce_M_SQUARE reduce_0M_CUBE reduce_1M_QUADRATE parallel_sum_2D"),
        from_file(UFO / "conebeam.cl"): each("weight_projection"),
        from_file(UFO / "segment.cl"): each("threshold"),
        from_file(UFO / "cumsum.cl"): each("cumsum"),
        from_file(UFO / "morphology.cl"): each("fill_holes"),
        from_file(UFO / "denoise.cl"): each("load_elements", LINE) | each("sort_and_set"),
        from_file(UFO / "ordfilt.cl"): each("bitonic_ordfilt"),
        from_file(UFO / "stat-monitor.cl"): each("stat_monitor_f32 stat_monitor_f64"),
        from_file(DARKTABLE / "bilateral.cl"): each("splat"),
        from_file(DARKTABLE / "colorreconstruction.cl"): each("colorreconstruction_splat colorreconstruction_slice"),
        from_file(DARKTABLE / "colorreconstruction.cl"): each(
            "colorreconstruction_blur_line", offset1=1, offset3=256, size3=8
        ),
        from_file(DARKTABLE / "gaussian.cl"): each("gaussian_transpose_4c gaussian_transpose_1c"),
        from_file(DARKTABLE / "demosaic_ppg.cl"): each("green_equilibration_lavg pre_median"),
        from_file(DARKTABLE / "demosaic_ppg.cl"): each("green_equilibration_favg_reduce_second"),
        from_file(DARKTABLE / "nlmeans.cl"): each("nlmeans_horiz nlmeans_vert"),
        from_file(DARKTABLE / "denoiseprofile.cl"): each(
            "denoiseprofile_horiz denoiseprofile_vert denoiseprofile_reduce_second"
        ),
        from_file(DARKTABLE / "sharpen.cl"): each("sharpen_hblur sharpen_vblur"),
        from_file(DARKTABLE / "retouch.cl"): each(
            "retouch_copy_buffer_to_buffer", roi_in=region, roi_out=region, xoffs=1, yoffs=2
        ),
        from_file(DARKTABLE / "retouch.cl"): each(
            "retouch_copy_buffer_to_buffer_masked", roi_buffer_dest=region, roi_mask_scaled=region
        ),
        from_file(SILX / "codec/byte_offset.cl"): each("mark_exceptions", LINE),
        from_file(SILX / "bitonic.cl"): each("bsort_all bsort_horizontal bsort_vertical bsort_book bsort_file", LINE),
        from_file(SILX / "image/max_min.cl", *for_silx): each(
            "max_min_reduction_stage1 max_min_reduction_stage2 max_min_serial", LINE
        ),
        from_file(SILX / "image/histogram.cl", *for_silx): each("histogram", LINE),
        random123(): each("draw_philox draw_threefry", LINE),
    }
    return (with_launches(program, kernels) for program, kernels in chosen.items() if name in program.name)


def own(name, shape=LINE, **given):
    return with_launches(from_file(HERE / f"sources/{name}.cl"), each(name, shape, **given))


def hosted():
    """The second launch sees what the first left in the program's variable."""
    program = own("hosted", ((8, 2), (4, 2)), flags=9, wide=8 * 64, small=-3, large=1 << 40)
    program.launches *= 2
    return program


def for_targets(name):
    """Small programs with what a GPU's tools and runtime treat in their own way."""
    given = {kernel: {} for kernel in "asks_fence asks_local asks_private async_copy const_param print".split()} | {
        "reqd": {"shape": ((1024,), (1024,))},
        "vectors": {"pad": 17},
        "structs": {"small": np.arange(3, dtype="u1"), "wide": np.arange(12, dtype="u4")},
    }
    yield from (own(kernel, **given[kernel]) for kernel in given if name in f"sources/{kernel}.cl")
    if name in "sources/hosted.cl":
        yield hosted()


def generated(seed):
    made = generator.generate(seed)
    unit = generator.PRELUDE + made.helpers
    portable = (unit, generator.PRELUDE + made.prototypes + made.kernel)
    return Program(f"seed {seed}", unit + made.kernel, (), made.launches, portable, made.mixing)


def named(name, seeds):
    """The real programs and our own that have `name` in theirs, if it is given, and generated ones."""
    if name is not None:
        yield from real(name)
        yield from for_targets(name)
    yield from map(generated, range(*seeds))
