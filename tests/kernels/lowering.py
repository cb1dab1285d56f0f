"""Routes that leave no generic pointer, so that every program runs on a runtime that has none."""

from generator import Mixing
from routes import METAL, has_images, in_spir, to_spir, with_metal_kernels
from toolchain import NVPTX, SPIR, only, passes, tool

CLEAN_UP = "sroa,early-cse,instsimplify,simplifycfg"


def suits(program, level, options):
    has_generic = b"addrspace(4)" in tool("llvm-dis", stdin=in_spir(program, level))
    return has_generic and not ("logical" in options and program.mixing is Mixing.ANYWHERE)


def lowering(options=""):
    def route(program, level):
        if options and not suits(program, level, options):
            return None
        module = only(program.compile(SPIR, level, "-DASKS_THE_SPACE"), program.kernels)
        text = passes(module, f"lower-generic-pointers<{options}>")
        assert b"addrspace(4)" not in text, "a generic pointer is left"
        had_casts = b"inttoptr" in passes(module, "verify")
        assert "logical" not in options or had_casts or b"inttoptr" not in text, "a pointer is made from a number"
        # The optimizer acts on whatever has turned false.
        return text if level == "-O0" else passes(text, CLEAN_UP)

    return route


def lowering_on(gpu, options=""):
    """There the stack is in the generic space."""

    def route(program, level):
        module = in_spir(program, level)
        if has_images(module) or not suits(program, level, options):
            return None
        text = passes(module, f"retarget<triple={gpu}>")
        text = with_metal_kernels(text, program) if gpu == METAL else text
        return to_spir(passes(text, f"lower-generic-pointers<clone-limit=0;{options}>"))

    return route


ROUTES = {
    "lowering": lowering(),
    "lowering without copies": lowering("clone-limit=0"),
    "lowering to the logical form": lowering("logical;clone-limit=0"),
    "lowering on NVPTX": lowering_on(NVPTX),
    "lowering on Metal": lowering_on(METAL, "logical"),
}
