"""Each way in which what a runtime reads may differ from what clang gives for the same source, with its reason."""

from typing import NamedTuple


class Difference(NamedTuple):
    kernel: str
    index: int | None
    field: str
    clangs: object
    ours: object
    # The kernel's entry in the report, if it is a kernel.
    reported: dict | None
    is_translated: bool
    is_lowered: bool

    @property
    def is_offset(self):
        return self.index is not None and self.reported["parameters"][self.index]["kind"] == "local_offset"

    @property
    def follows_offset(self):
        return any(each["kind"] == "local_offset" for each in self.reported["parameters"][: self.index + 1])


REASONS = {
    "CUDA": {
        "a local buffer is a 32-bit offset, since CUDA has no such argument": lambda it: (
            it.is_offset and (it.field, it.ours) in (("size", 4), ("alignment", 4))
        ),
        "the arguments from there on move up": lambda it: it.field == "offset" and it.follows_offset,
        "the required group size is stated, which clang leaves out for OpenCL": lambda it: (
            it.field == "reqntid" and it.clangs is None and it.ours == it.reported["group_size"]
        ),
        "a constant variable is in global memory, like the constant buffers that its address may meet": lambda it: (
            (it.field, it.clangs, it.ours) == ("symbol", "const", "global")
        ),
        "lowering makes a helper local if another module could hand it a generic pointer": lambda it: (
            it.is_lowered and (it.field, it.clangs, it.ours) == ("symbol", "func", None)
        ),
    },
    "ROCm": {
        "a group may have 1,024 work items, which is LLVM's limit, where clang sets 256": lambda it: (
            (it.field, it.clangs, it.ours) == (".max_flat_workgroup_size", 256, 1024) and not it.reported["group_size"]
        ),
        "an exported variable stays visible to the host, where clang's driver hides it": lambda it: (
            (it.field, it.clangs, it.ours) == ("symbol", None, "OBJECT PROTECTED")
        ),
        "SPIR-V has no visibility, so what it exports keeps the default": lambda it: (
            it.is_translated and it.field == "symbol" and str(it.ours).endswith(" DEFAULT")
        ),
        "SPIR-V does not keep a parameter's `const`, `restrict` or `volatile`": lambda it: (
            it.is_translated and it.field in ("is_const", "is_restrict", "is_volatile") and it.ours is None
        ),
    },
}


def explain(gpu, clangs, ours, report, variant):
    """Yields each fact that differs, and its reason or None."""
    kernels = {kernel["name"]: kernel for kernel in report["kernels"]}
    for key in sorted(clangs.keys() | ours.keys(), key=str):
        if clangs.get(key) != ours.get(key):
            route = (variant.is_translated, "lowering" in variant.order)
            it = Difference(*key, clangs.get(key), ours.get(key), kernels.get(key[0]), *route)
            yield it, next((reason for reason, applies in REASONS[gpu.name].items() if applies(it)), None)
