"""The operations that take a pointer: LLVM's own list of intrinsics, and its four instructions that access memory."""

import itertools
import json
import re
import subprocess
from dataclasses import dataclass

# What may stand for an overloaded type, in the order in which it is tried.
CHOICES = {
    "iAny": ["i32", "i64"],
    "fAny": ["float", "double", "<2 x bfloat>"],
    "vAny": ["<2 x i32>"],
    "Any": ["i32", "<2 x i32>", "<3 x i32>", "<4 x i32>", "<4 x i16>", "<8 x i16>"],
}
SCALARS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double", "MetadataVT": "metadata"}
IMMEDIATES = [0, 1, 4, 128]
MOST_TYPE_CHOICES = 6


@dataclass(frozen=True)
class Operation:
    name: str
    result: str
    # The instruction, with `{}` for each pointer and its type.
    form: str
    # The space of each pointer, and whether it is a vector of two.
    pointers: tuple
    # Whether its first pointer could as well be a number, and whether its result has that pointer's type.
    takes_data: bool = False
    passes_on: bool = False
    reads_memory: bool = True


def accesses(target):
    """Each as the only candidate for its name."""
    forms = {"atomicrmw float": ("float", "atomicrmw fadd {}, float 1.0 monotonic")}
    for volatile in ["", " volatile"]:
        forms |= {
            f"load{volatile}": ("i32", f"load{volatile} i32, {{}}"),
            f"store{volatile}": ("void", f"store{volatile} i32 7, {{}}"),
            f"cmpxchg{volatile}": ("{ i32, i1 }", f"cmpxchg{volatile} {{}}, i32 7, i32 8 monotonic monotonic"),
        }
        for kind in ["add", "nand", "uinc_wrap"]:
            forms[f"atomicrmw{volatile} {kind}"] = ("i32", f"atomicrmw{volatile} {kind} {{}}, i32 7 monotonic")
        for order in ["unordered", "monotonic", "seq_cst"]:
            start = f"atomic{volatile} i32"
            forms[f"load atomic{volatile} {order}"] = ("i32", f"load {start}, {{}} {order}, align 4")
            forms[f"store atomic{volatile} {order}"] = ("void", f"store {start} 7, {{}} {order}, align 4")
    for name, source in [("memcpy", "{}"), ("memmove", "{}"), ("memset", "i8 7")]:
        forms[f"llvm.{name} volatile"] = ("void", f"call void @llvm.{name}({{}}, {source}, i64 2, i1 true)")
        forms[f"llvm.{name} long"] = ("void", f"call void @llvm.{name}({{}}, {source}, i64 128, i1 false)")
    forms["llvm.memmove short"] = ("void", "call void @llvm.memmove({}, {}, i64 127, i1 false)")
    pointer = (target.generic, False)
    return {
        name: [Operation(name, result, form, (pointer,) * form.count("{}"))] for name, (result, form) in forms.items()
    }


def read_records(llvm):
    include = llvm.includedir
    command = [llvm.tool("llvm-tblgen"), "--dump-json", "-I", include, f"{include}/llvm/IR/Intrinsics.td"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def intrinsics(records, target):
    """The candidates for each intrinsic that can take a pointer, of the target or of all targets."""
    found = {}
    for record in (records[name] for name in records["!instanceof"]["Intrinsic"]):
        if record["TargetPrefix"] in ("", target.prefix):
            signature = Signature(records, record, target)
            # Coroutines are split before llc, which never ends on one of their intrinsics.
            if signature.takes_pointer() and not signature.name.startswith("llvm.coro."):
                found[signature.name] = list(dict.fromkeys(signature.candidates()))
    return found


def kind_of(ty):
    return ty["!superclasses"][-1]


class Signature:
    def __init__(self, records, record, target):
        self.records, self.target = records, target
        self.name = record["LLVMName"] or "llvm." + record["!name"].removeprefix("int_").replace("_", ".")
        self.results, self.parameters, self.properties = (
            [records[item["def"]] for item in record[key]] for key in ["RetTypes", "ParamTypes", "IntrProperties"]
        )
        self.overloaded = [place for place, ty in enumerate(self.results + self.parameters) if self.is_overloaded(ty)]
        first = self.parameters[0] if self.parameters else None
        self.passes_on = bool(first and self.results) and kind_of(first) == "LLVMMatchType" and first["Number"] == 0
        decisive = self.results[0] if self.passes_on else first
        self.takes_data = bool(decisive) and decisive["VT"]["def"] == "Any"
        self.passes_on = self.passes_on and (self.takes_data or "Pointer" in kind_of(decisive))

    @staticmethod
    def is_overloaded(ty):
        return ty["isAny"] or kind_of(ty) == "LLVMVectorOfAnyPointersToElt"

    def takes_pointer(self):
        return self.takes_data or self.passes_on or any("Pointer" in kind_of(ty) for ty in self.parameters)

    def choices(self, place):
        ty, target = (self.results + self.parameters)[place], self.target
        generic = target.pointer(target.generic)
        if kind_of(ty) == "LLVMVectorOfAnyPointersToElt":
            return [f"<2 x {generic}>"]
        if kind_of(ty) == "LLVMAnyPointerType":
            # Some of a target's own only take global or local memory, or give a buffer.
            others = [8] if place < len(self.results) and not self.passes_on else [1, 3]
            return [generic, *map(target.pointer, others if f".{target.prefix}." in self.name else [])]
        if self.takes_data and place == (0 if self.passes_on else len(self.results)):
            return [generic]
        return CHOICES[ty["VT"]["def"]]

    def spell(self, place, chosen):
        ty = (self.results + self.parameters)[place]
        if place in self.overloaded:
            return chosen[self.overloaded.index(place)]
        if kind_of(ty) == "LLVMQualPointerType":
            return self.target.pointer(ty["Sig"][1] if len(ty["Sig"]) > 1 else 0)
        if kind_of(ty) == "LLVMScalarOrSameVectorWidth":
            return "<2 x i1>" if chosen[ty["Number"]].startswith("<") else "i1"
        if "LLVMMatchType" in ty["!superclasses"]:
            return chosen[ty["Number"]]
        lanes, scalar = re.fullmatch(r"(?:v(\d+))?(\w+)", ty["VT"]["def"]).groups()
        return f"<{lanes} x {SCALARS.get(scalar, scalar)}>" if lanes else SCALARS.get(scalar, scalar)

    def candidates(self):
        # Those with the fewest second choices come first.
        choices = [list(enumerate(self.choices(place))) for place in self.overloaded]
        ranked = sorted(itertools.product(*choices), key=lambda chosen: sum(rank for rank, _ in chosen))
        immediates = IMMEDIATES[: 1 if self.takes_data else None]
        for immediate, chosen in itertools.product(immediates, ranked[:MOST_TYPE_CHOICES]):
            types = [
                self.spell(place, [ty for _, ty in chosen]) for place in range(len(self.results + self.parameters))
            ]
            yield self.operation(types[: len(self.results)], types[len(self.results) :], immediate)

    def number_for(self, index, immediate):
        own = [item for item in self.properties if item.get("ArgNo") == index + 1]
        if not any(kind_of(item) == "ImmArg" for item in own):
            # Another mask would lead out of the object.
            return -64 if self.name == "llvm.ptrmask" else 8
        lowest = [item["Lower"] for item in own if kind_of(item) == "Range"]
        # An immediate that is a size comes first, and the flags after it can stay 0.
        is_first = not any(kind_of(item) == "ImmArg" and item["ArgNo"] <= index for item in self.properties)
        return lowest[0] if lowest else immediate if is_first or immediate == 1 else 0

    def operation(self, results, parameters, immediate):
        arguments, pointers = [], []
        for index, ty in enumerate(parameters):
            if pointer := re.fullmatch(r"(<2 x )?ptr(?: addrspace\((\d+)\))?>?", ty):
                pointers.append((int(pointer[2] or 0), bool(pointer[1])))
                arguments.append("{}")
            elif re.fullmatch(r"i\d\d+|i8", ty):
                arguments.append(f"{ty} {self.number_for(index, immediate)}")
            elif ty != "isVoid":
                special = {"<2 x i1>": "<i1 true, i1 true>", "metadata": '!{!"agent"}', "token": "none"}
                arguments.append(f"{ty} {special.get(ty, 'zeroinitializer')}")
        result = "void" if not results else results[0] if len(results) == 1 else "{ " + ", ".join(results) + " }"
        reads_memory = not any(item["!name"] == "IntrNoMem" for item in self.properties)
        form = f"call {result} @{self.name}({', '.join(arguments)})"
        return Operation(self.name, result, form, tuple(pointers), self.takes_data, self.passes_on, reads_memory)
