"""What the sweep knows of each GPU. It is taken from the GPUs' manuals, and not from the library's own table."""

import re
from dataclasses import dataclass

# Where each memory starts among the generic addresses. A global address is the same number as its generic one.
WINDOWS = {"global": 0x7A00 << 32, "local": 0x7B00 << 32, "constant": 0x7C00 << 32, "stack": 0x7D00 << 32}


@dataclass(frozen=True, eq=False)
class Target:
    triple: str
    # Another triple for the same GPU.
    sibling: str
    # What its intrinsics start with.
    prefix: str
    kernel: str
    generic: int
    alloca: int
    # The memory of each space that a generic pointer can be cast to. The first space for a memory is its usual one.
    memories: dict
    # The spaces whose pointers have 32 bits, and whose null is all ones.
    narrow: tuple
    # Whether a cast turns null into null. PTX just adds or subtracts where the memory starts.
    keeps_null: bool
    # Flags for llc. An operation gets the first that compiles it.
    processors: tuple
    # Gives the memories that a line of assembly names, or None where pointers carry their space in their type.
    named_memories: object

    def pointer(self, space):
        return f"ptr addrspace({space})" if space else "ptr"

    def space_of(self, memory):
        return next((space for space, own in self.memories.items() if own == memory), None)


def named_in_ptx(line):
    opcode = re.sub(r"^@\S+\s+", "", line).split()[0]
    if "[" not in line or ".param" in opcode or opcode.startswith("."):
        return set()
    words = {"global": "global", "shared": "local", "const": "constant", "local": "stack"}
    return {words[word] for word in re.split("[.:]", opcode) if word in words} or {"generic"}


def named_in_amdgpu(line):
    starts = {"flat_": "generic", "global_": "global", "s_load": "global", "ds_": "local", "scratch_": "stack"}
    starts |= {"buffer_load": "stack", "buffer_store": "stack", "s_prefetch_data": "global"}
    if re.match("global_(wb|inv)", line):
        return set()
    return {memory for start, memory in starts.items() if line.startswith(start)}


TARGETS = [
    Target(
        triple="nvptx64-nvidia-cuda",
        sibling="nvptx64-nvidia-nvcl",
        prefix="nvvm",
        kernel="ptx_kernel",
        generic=0,
        alloca=0,
        memories={1: "global", 3: "local", 4: "constant", 5: "stack", 7: "local"},
        narrow=(),
        keeps_null=False,
        processors=(
            "-mcpu=sm_100a -mattr=+ptx90",
            "-mcpu=sm_90a -mattr=+ptx85",
            "-mcpu=sm_60 -mattr=+ptx63",
        ),
        named_memories=named_in_ptx,
    ),
    Target(
        triple="amdgcn-amd-amdhsa",
        sibling="amdgcn-unknown-amdhsa",
        prefix="amdgcn",
        kernel="amdgpu_kernel",
        generic=0,
        alloca=5,
        memories={1: "global", 3: "local", 4: "global", 5: "stack"},
        narrow=(3, 5),
        keeps_null=True,
        processors=tuple(f"-mcpu=gfx{number}" for number in ["950", "942", "1250", "1200", "1030"]),
        named_memories=named_in_amdgpu,
    ),
    Target(
        triple="spirv64-unknown-unknown",
        sibling="spirv64v1.5-unknown-unknown",
        prefix="spv",
        kernel="spir_kernel",
        generic=4,
        alloca=0,
        memories={1: "global", 3: "local", 0: "stack"},
        narrow=(),
        keeps_null=True,
        processors=("", "--spirv-ext=all"),
        named_memories=None,
    ),
]
