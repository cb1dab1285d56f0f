"""The way of docs/cuda-and-rocm.md: from SPIR, through our passes and libclc, to what a GPU's runtime loads."""

import functools
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from interfaces import of_code_object, of_ptx
from toolchain import AMDGPU, CUDA, SPIR, ToolError, by_way_of_spirv, clang, only, tool, with_report

LIBCLC = Path("/usr/lib/clc")
LINKING = ("--only-needed", "--internalize", "--suppress-warnings")
PAGE = Path(__file__).parents[2] / "docs/cuda-and-rocm.md"
FLAGS = ("-DASKS_THE_SPACE", "-DWITH_LIBCLC")
# The level, whether there is debug info, and whether the module has been SPIR-V. Neighbours differ in the last two.
FORMS = [
    (level, has_debug_info, has_debug_info != is_crossed)
    for is_crossed in (False, True)
    for level, has_debug_info in (("-O2", False), ("-O0", True), ("-O0", False), ("-O2", True))
]
DOCUMENTED = "lowering first"
ORDERS = {
    DOCUMENTED: "lower-generic-pointers,{retarget}",
    "lowering last": "{retarget},lower-generic-pointers",
    "narrowing alone": "{retarget},narrow-addrspaces<builtins>",
}
# The builtins that libclc 19 does not have, by their symbols. Any other that stays undefined is a fault.
LACKS = {
    "images": r"_Z\d+(read_image|write_image|get_image_).*|__translate_sampler_initializer",
    "native_exp and its kin": r"__lacked_\w+",
    "printf": r"__printf_alloc",
}
# Only lowering is sure to leave no call of these.
LACKS_WITHOUT_LOWERING = {"overloads for generic pointers": r"_Z\d+(vload|vstore|atomic_)\w*P(U3AS0)?[KV]*[a-z]+"}


class Variant(NamedTuple):
    level: str
    has_debug_info: bool
    is_translated: bool
    order: str

    def __str__(self):
        source = "SPIR-V" if self.is_translated else "clang"
        return f"{self.level}{' -g' * self.has_debug_info}, from {source}, {self.order}"


class Cuda:
    name, triple, unpacking = "CUDA", CUDA, ",unpack-params<space=local>"
    # Older PTX cannot hold the tables of names that the translator's debug info asks for.
    processor, llc_flags = "sm_70", ("-mattr=+ptx75",)
    read = staticmethod(of_ptx)

    def link(self, module):
        """libclc leaves some functions to intrinsics at which the back end stops. They become plain declarations."""
        text = tool("llvm-link", "-S", *LINKING, "-", LIBCLC / "nvptx64--nvidiacl.bc", stdin=module)
        return re.sub(rb"@llvm\.(exp2?|log|log2|log10|sin|cos)\.", rb"@__lacked_\1_", text)

    def finish(self, code, is_whole):
        """The driver takes the PTX itself. `ptxas` refuses an undefined function unless it only compiles."""
        options = ["--gpu-name", self.processor, "--output-file=/dev/null"] + ["--compile-only"] * (not is_whole)
        with tempfile.NamedTemporaryFile(suffix=".ptx") as file:
            Path(file.name).write_bytes(code)
            tool("ptxas", *options, file.name)
        return code


@functools.cache
def work_items():
    """The functions that the page has its reader link ahead of libclc."""
    source = re.search(r"(?s)```c work_items.cl\n(.*?)```", PAGE.read_text())[1]
    return clang(source, AMDGPU, "-x", "cl", "-O2", "-include", "opencl-c.h")


class Rocm:
    name, triple, unpacking = "ROCm", AMDGPU, ""
    processor, llc_flags = "gfx90a", ("-filetype=obj",)
    read = staticmethod(of_code_object)

    def link(self, module):
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(work_items())
            return tool("llvm-link", *LINKING, "-", file.name, LIBCLC / "amdgcn--amdhsa.bc", stdin=module)

    def finish(self, code, is_whole):
        if not is_whole:
            return code
        with tempfile.TemporaryDirectory() as folder:
            given, linked = Path(folder) / "kernels.o", Path(folder) / "kernels.hsaco"
            given.write_bytes(code)
            tool("ld.lld-19", "-shared", "--no-undefined", given, "-o", linked)
            return linked.read_bytes()


GPUS = (Cuda(), Rocm())


@dataclass
class Built:
    report: dict
    # All kernels, taken as far as they go.
    code: bytes
    # What each kernel needs and libclc lacks.
    lacks: dict
    # The kernels that lack nothing, ready to load.
    loadable: bytes | None


def without_other_kernels(module, kernels):
    """Functions and variables keep their linkage, since the target's linker has to take them."""
    text = tool("llvm-dis", stdin=module).decode()
    marked = re.findall(r"(?m)^define [^@]*@(\w+)\(.*!kernel_arg_addr_space", text)
    others = [f"--func={name}" for name in marked if name not in kernels]
    if not others:
        return module
    # llvm-extract would export what is local.
    defined = re.findall(r"(?m)^(?:define [^@]*)?@([\w.]+)", text)
    return only(module, [name for name in defined if name in kernels or name not in marked])


@functools.lru_cache(maxsize=8)
def input_of(program, level, has_debug_info, is_translated):
    module = without_other_kernels(program.compile(SPIR, level, *FLAGS, *["-g"] * has_debug_info), program.kernels)
    return by_way_of_spirv(module) if is_translated else module


def variants_of(program, turn, count):
    """All, or `count` of them that depend on the turn. Only generic pointers make the orders differ."""
    has_generic = b"addrspace(4)" in tool("llvm-dis", stdin=input_of(program, "-O0", False, False))
    orders = list(ORDERS) if has_generic else [DOCUMENTED]
    total = len(FORMS) * len(orders)
    steps = range(turn * count, turn * count + min(count, total)) if count else range(total)
    # The two lengths have no common factor, so the steps meet each pair.
    return [Variant(*FORMS[step % len(FORMS)], orders[step % len(orders)]) for step in steps]


def pipeline_of(gpu, order):
    return order.format(retarget=f"retarget<triple={gpu.triple}>") + gpu.unpacking


def compile_for(gpu, module, *flags):
    return tool("llc", f"-mcpu={gpu.processor}", *gpu.llc_flags, *flags, stdin=module)


def undefined_in(text, kernels):
    """The declarations, and for each kernel those that it leads to."""
    bodies = dict(re.findall(r"(?ms)^define [^@]*@\"?([\w.$]+)(.*?)^}", text))
    declared = set(re.findall(r"(?m)^declare [^@]*@(?!llvm\.|vprintf\()([\w.$]+)", text))

    def reached(kernel):
        found, waiting = set(), [kernel]
        while waiting:
            named = set(re.findall(r"@\"?([\w.$]+)", bodies.get(waiting.pop(), ""))) - found
            found |= named
            waiting += named
        return found

    return declared, {kernel: reached(kernel) & declared for kernel in kernels}


def lack_of(symbol, known):
    for lack, pattern in known.items():
        if re.fullmatch(pattern, symbol):
            return lack
    raise ToolError(f"{symbol} stays undefined")


def with_library(gpu, module):
    return tool("opt", "-O2", "-S", f"-mcpu={gpu.processor}", stdin=gpu.link(module))


def build(gpu, module, pipeline):
    text, report = with_report(module, pipeline)
    optimized = with_library(gpu, text)
    known = LACKS if "lower-generic-pointers" in pipeline else LACKS | LACKS_WITHOUT_LOWERING
    declared, undefined = undefined_in(optimized.decode(), [kernel["name"] for kernel in report["kernels"]])
    names = {symbol: lack_of(symbol, known) for symbol in declared}
    lacks = {kernel: {names[symbol] for symbol in symbols} for kernel, symbols in undefined.items()}
    whole = [kernel for kernel in lacks if not lacks[kernel]]
    code = gpu.finish(compile_for(gpu, optimized), not declared)
    if not declared:
        return Built(report, code, lacks, code)
    return Built(report, code, lacks, gpu.finish(compile_for(gpu, only(optimized, whole)), True) if whole else None)


def build_variant(gpu, program, variant):
    return build(gpu, input_of(program, *variant[:3]), pipeline_of(gpu, ORDERS[variant.order]))


@functools.lru_cache(maxsize=4)
def as_clang_has_it(gpu, program, level):
    """What the runtime would read if clang compiled the same source for this GPU."""
    module = without_other_kernels(program.compile(gpu.triple, level, *FLAGS), program.kernels)
    return gpu.read(compile_for(gpu, module, "-O0"))
