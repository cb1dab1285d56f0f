"""Ways from a program's source, through our passes, to SPIR. Each gives None for a program that cannot take it."""

import re
from typing import NamedTuple

from toolchain import AMDGPU, NVPTX, SPIR, only, passes, tool

# A generated helper may be called with more combinations of spaces than the default allows.
NARROW = "narrow-addrspaces<builtins;clone-limit=64>"
METAL = "air64-apple-macosx;layout=e-i64:64-v24:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
SPIR_LAYOUT = rb'target datalayout = ".*"'


class Packed(NamedTuple):
    """A module that needs other launches. The program's own are the last among them."""

    module: bytes
    launches: list


def has_images(module):
    return b"spirv.Image" in tool("llvm-dis", stdin=module)


def in_spir(program, level):
    return only(program.compile(SPIR, level), program.kernels)


def narrow(program, level):
    return passes(program.compile(SPIR, level), "narrow-addrspaces<clone-limit=64>")


def narrow_with_builtins(program, level):
    # PoCL cannot answer a question that narrowing leaves.
    asks = ["-DASKS_THE_SPACE"] * (program.is_decidable and level == "-O0")
    return passes(program.compile(SPIR, level, *asks), NARROW)


def moves_back(text):
    """The moves that give everything in a flattened module the space that it has in `text`."""
    yield from ("move-functions<from=4;to=0>", "move-allocas<from=4;to=0>")
    for name, space in re.findall(r"(?m)^@([\w.]+) = [a-z_ ]*addrspace\(([13])\)", text):
        yield f"move-globals<from=4;to={space};name={name}>"
    for name, rest in re.findall(r"(?m)^(?:define|declare) [^@]*@(?!llvm\.)([\w.]+)\((.*)", text):
        parameters = re.sub(r"(?<!addrspace)\([^()]*\)", "", rest).split(",")
        for index, parameter in enumerate(parameters):
            pointer = re.match(r" ?ptr(?: addrspace\((\d)\))?", parameter)
            if pointer and pointer[1] in (None, "1", "3"):
                yield f"move-params<from=4;to={pointer[1] or 0};function={name};index={index};declarations>"


def moves(program, level):
    """Makes every pointer generic, as a front end without spaces would, and has the moves bring the spaces back."""
    text = tool("llvm-dis", stdin=in_spir(program, level))
    flat = passes(text, "remap-addrspaces<0=4;1=4;3=4;force>")
    moved = passes(flat, ",".join(moves_back(text.decode())))
    # No move takes an intrinsic, or changes the layout.
    moved = re.sub(rb"(?m)(call|^declare .*@llvm\..*\)) addrspace\(4\)", rb"\1", moved)
    return passes(re.sub(SPIR_LAYOUT, re.search(SPIR_LAYOUT, text)[0], moved), NARROW)


def to_spir(module):
    return passes(module, f"retarget<triple={SPIR}>,{NARROW}")


def compiled_for(gpu):
    def route(program, level):
        # Only SPIR tells an image from a pointer.
        if not has_images(in_spir(program, level)):
            return to_spir(only(program.compile(gpu, level), program.kernels))

    return route


def with_metal_kernels(text, program):
    nodes = {f"!{9000000 + index}": name for index, name in enumerate(program.kernels)}
    lines = [f"!air.kernel = !{{{', '.join(nodes)}}}", *(f"{node} = !{{ptr @{name}}}" for node, name in nodes.items())]
    return text + "\n".join(lines).encode()


def by_way_of(gpu):
    def route(program, level):
        module = in_spir(program, level)
        if has_images(module):
            return None
        # The optimizer acts on whatever has turned false.
        text = passes(module, f"retarget<triple={gpu}>" + ",sroa,early-cse,simplifycfg" * (level != "-O0"))
        return to_spir(with_metal_kernels(text, program) if gpu == METAL else text)

    return route


def helpers_compiled_for(cpu, options=""):
    def route(program, level):
        if program.portable:
            linked = program.link_with_c(cpu, level, lambda unit: passes(unit, f"retarget<triple={SPIR}{options}>"))
            return passes(linked, NARROW)

    return route


ROUTES = {
    "narrowing": narrow,
    "narrowing with builtins": narrow_with_builtins,
    "the moves": moves,
    "from AMDGPU": compiled_for(AMDGPU),
    "from NVPTX": compiled_for(NVPTX),
    "from x86-64": helpers_compiled_for("x86_64-unknown-linux-gnu"),
    # There, clang 19 does not show whether a pointer stands for a struct.
    "from AArch64": helpers_compiled_for("aarch64-unknown-linux-gnu", ";keep-signatures"),
    "by way of AMDGPU": by_way_of(AMDGPU),
    "by way of NVPTX": by_way_of(NVPTX),
    "by way of Metal": by_way_of(METAL),
}
