"""Runs one small function of IR on a model of a GPU's addresses, and records where each operation points."""

import functools
import operator
import re
import zlib
from dataclasses import dataclass, field

from intrinsics_targets import WINDOWS

TYPE = r"ptr(?: addrspace\(\d+\))?|<\d+ x [^>]+>|\{[^}]*\}|\[[^]]*\]|\w+"
FLAGS = re.compile(r"(?:(?:inbounds|nuw|nsw|nusw|nneg|exact|disjoint|samesign|volatile|atomic|align \d+) )*")
ARITHMETIC = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "lshr": operator.rshift,
}
COMPARISONS = {"eq": operator.eq, "ne": operator.ne}
# The memory in which each of these finds its pointer, or does not.
QUESTIONS = {
    "isspacep.global": "global",
    "isspacep.shared": "local",
    "isspacep.const": "constant",
    "isspacep.local": "stack",
    "is.shared": "local",
    "is.private": "stack",
}
# These have no effect, so a pass may drop them.
HINTS = re.compile(r"llvm\.(lifetime\.|invariant\.|(var\.)?annotation)")
OBJECT, OUT = 0x100, 0x800


@dataclass(frozen=True, order=True)
class Event:
    name: str
    # For each pointer, a memory with an offset. "number" is for data that has become an integer.
    places: tuple
    stored: str = ""
    spaces: tuple = field(default=(), compare=False)
    # Whether a `memmove` has become a `memcpy`.
    is_copy: bool = field(default=False, compare=False)


@functools.cache
def split(text):
    """At the commas that are outside all brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(r"[(\[{<>}\]),]", text):
        depth += (mark[0] in "([{<") - (mark[0] in ")]}>")
        if mark[0] == "," and not depth:
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*parts, text[start:].strip()]


def without_flags(text):
    return text[FLAGS.match(text).end() :]


@functools.cache
def type_and_value(text):
    ty, value = re.match(f"({TYPE}) ?(.*)", text).groups()
    return ty, without_flags(value)


@functools.cache
def space_of(ty):
    pointer = re.search(r"\bptr(?: addrspace\((\d+)\))?", ty)
    return int(pointer[1] or 0) if pointer else None


def by_lane(function, *values):
    count = next((len(value) for value in values if isinstance(value, list)), None)
    if count is None:
        return function(*values)
    return [function(*(value[lane] if isinstance(value, list) else value for value in values)) for lane in range(count)]


class Machine:
    def __init__(self, target, operation, variables):
        self.target, self.operation, self.events = target, operation, []
        # Whether a pointer was cast to a space that it is not in.
        self.has_wild_cast = False
        # A variable that a pass has made is a block, into which the parameters are offsets.
        self.values = {
            name: self.address(target.memories.get(space, "global"), space, OBJECT if ".variable" in name else 0)
            for name, space in variables.items()
        }

    def bits(self, ty):
        if space_of(ty) is not None:
            return 32 if space_of(ty) in self.target.narrow else 64
        return int(re.search(r"\bi(\d+)", ty)[1])

    def wrap(self, ty, value):
        return by_lane(lambda lane: lane % (1 << self.bits(ty)), value)

    def base(self, space):
        """What a cast from `space` to the generic space adds."""
        memory = self.target.memories.get(space, "global")
        return 0 if memory == "global" else WINDOWS[memory]

    def null(self, space):
        if not self.target.keeps_null:
            return -self.base(space) % (1 << 64)
        return (1 << 32) - 1 if space in self.target.narrow else 0

    def address(self, memory, space, offset=OBJECT):
        return WINDOWS[memory] + offset - self.base(space)

    def place(self, value, space):
        if space != self.target.generic and space not in self.target.memories:
            return ("elsewhere", value)
        if value == self.null(space):
            return ("null", 0)
        for memory, start in WINDOWS.items():
            is_reachable = space == self.target.generic or self.target.memories[space] == memory
            if is_reachable and 0 <= value + self.base(space) - start < 1 << 16:
                return (memory, value + self.base(space) - start)
        return ("nowhere", value)

    def cast(self, value, old, new):
        if value == self.null(old):
            return self.null(new)
        self.has_wild_cast |= new != self.target.generic and self.place(value, old)[0] != self.target.memories.get(new)
        return (value + self.base(old) - self.base(new)) % (1 << self.bits(self.target.pointer(new)))

    def value(self, ty, text):
        if text[0] in "%@":
            return self.values[text]
        if re.fullmatch(r"-?\d+", text):
            return self.wrap(ty, int(text))
        if text[0] == "<":
            return [self.operand(lane)[1] for lane in split(text[1:-1])]
        if text.startswith("splat"):
            lane = self.operand(text[7:-1])[1]
        elif expression := re.fullmatch(r"([a-z ]+) \((.*)\)", text):
            return self.evaluate(" ".join(expression.groups()))
        else:
            lane = int(text == "true")
        return [lane] * 2 if ty.startswith("<2 x") else lane

    def operand(self, text):
        ty, value = type_and_value(text)
        return ty, self.value(ty, value)

    def run(self, text, choice):
        """Leaves the events in an order that does not depend on the code."""
        first, *lines = re.sub(r"/\*.*?\*/ ", "", text).splitlines()[:-1]
        for ty, name in map(type_and_value, split(re.search(r"@[\w.]+\((.*)\)[^()]*\{", first)[1])):
            self.values[name.split()[-1]] = self.argument(ty, name.split()[-1], choice)
        lines = [line.split(";")[0].split(", !narrowed")[0].strip() for line in lines]
        labels = {"%" + line[:-1]: index for index, line in enumerate(lines) if line.endswith(":")}
        position, self.previous, block = 0, None, None
        while not (line := lines[position]).startswith("ret "):
            position += 1
            if line.endswith(":"):
                self.previous, block = block, "%" + line[:-1]
            elif line.startswith("br "):
                parts = split(line[3:])
                position = labels[parts[0 if len(parts) == 1 else 2 - self.operand(parts[0])[1]].split()[1]]
            elif line.startswith("%"):
                name, rest = line.split(" = ", 1)
                self.values[name] = self.evaluate(rest)
            elif line:
                self.evaluate(line)
        self.events.sort()
        return self

    def argument(self, ty, name, choice):
        if name in ("%choice", "%out"):
            return choice if name == "%choice" else self.address("global", 1, OUT)
        space = {"%local": 3, "%constant": 4}.get(name, space_of(ty) or 1)
        return self.address(self.target.memories.get(space, "global"), space)

    def evaluate(self, text):
        opcode, rest = text.split(" ", 1)
        rest = without_flags(rest)
        parts = split(rest)
        if opcode in ARITHMETIC or opcode == "icmp":
            kind, first = parts[0].split(" ", 1) if opcode == "icmp" else (opcode, parts[0])
            ty, left = self.operand(first)
            right = self.value(ty, parts[1].removeprefix(ty + " "))
            return self.wrap(ty, by_lane((ARITHMETIC | COMPARISONS)[kind], left, right))
        match opcode:
            case "addrspacecast" | "ptrtoint" | "inttoptr" | "trunc" | "zext" | "bitcast":
                source, new = parts[0].rsplit(" to ", 1)
                old, value = self.operand(source)
                if opcode == "addrspacecast":
                    return by_lane(lambda lane: self.cast(lane, space_of(old), space_of(new)), value)
                return self.wrap(new, value)
            case "getelementptr" if parts[0] == "i8":
                (ty, base), (_, offset) = map(self.operand, parts[1:])
                return self.wrap(ty, by_lane(operator.add, base, offset))
            case "select":
                return by_lane(lambda test, yes, no: yes if test else no, *(self.operand(part)[1] for part in parts))
            case "phi":
                ty, rest = type_and_value(rest)
                inputs = {block: value for value, block in (split(pair[1:-1]) for pair in split(rest))}
                return self.value(ty, inputs[self.previous])
            case "freeze" | "extractvalue":
                return self.operand(parts[0])[1]
            case "insertvalue":
                # The model gives all fields of a result one number.
                return self.operand(parts[1])[1]
            case "insertelement":
                lanes, lane, index = (self.operand(part)[1] for part in parts)
                return [*lanes[:index], lane, *lanes[index + 1 :]]
            case "alloca":
                return self.address("stack", space_of("ptr " + parts[-1]))
            case "load" | "store":
                address = self.operand(re.sub(r" (unordered|monotonic|seq_cst)$", "", parts[1]))
                return self.record(opcode, [address], str(self.operand(parts[0])[1]) if opcode == "store" else "")
            case "atomicrmw" | "cmpxchg":
                return self.record(opcode, [self.operand(parts[0][parts[0].index("ptr") :])])
            case "call":
                result, name, arguments = re.match(rf"({TYPE}) .*?@([\w.]+)\((.*)\)", rest).groups()
                return self.call(result, name, [self.operand(argument) for argument in split(arguments)])
        raise NotImplementedError(f"the sweep cannot run `{text}`")

    def record(self, name, pointers, stored="", is_copy=False):
        """Gives a number that depends on the places alone, for a result."""
        spaces = tuple(space_of(ty) for ty, _ in pointers)
        places = tuple(
            ("number", 0) if space is None else self.place(value, space)
            for space, (_, value) in zip(spaces, pointers, strict=True)
        )
        self.events.append(Event(name, places, stored, spaces, is_copy))
        return zlib.crc32(repr(places).encode()) % 128

    def call(self, result, name, arguments):
        operation, (first_type, first) = self.operation, arguments[0]
        own_name = operation.name.split()[0]
        if name.startswith("llvm.ptrmask"):
            return first & (arguments[1][1] | -1 << self.bits(arguments[1][0]))
        if own_name == "llvm.memmove" and name.startswith("llvm.memcpy.p"):
            may_overlap = len({self.place(value, space_of(ty))[0] for ty, value in arguments[:2]}) == 1
            return self.record("llvm.memcpy" if may_overlap else own_name, arguments[:2], is_copy=True)
        if not name.startswith(own_name):
            raise NotImplementedError(f"the sweep cannot run a call of {name}")
        if operation.passes_on or HINTS.match(name):
            return first
        if asked := next((memory for words, memory in QUESTIONS.items() if words in name), None):
            return int(self.place(first, space_of(first_type))[0] == asked)
        if "generic.cast.to.ptr" in name:
            is_there = self.place(first, space_of(first_type))[0] == self.target.memories[space_of(result)]
            return self.cast(first if is_there else 0, space_of(first_type), space_of(result))

        data = int(operation.takes_data)
        pointers = arguments[:data] + [(ty, value) for ty, value in arguments[data:] if "ptr" in ty]
        if not pointers:
            return self.record(own_name, [(first_type, first)])
        (ty, address), *_ = pointers
        if isinstance(address, list):
            mask = next(value for own, value in arguments if own == "<2 x i1>")
            return by_lane(lambda lane, is_on: self.record(own_name, [(ty, lane)]) if is_on else 0, address, mask)
        number = self.record(own_name, pointers)
        if result != self.target.pointer(self.target.generic) and not (result == "i64" and "ptr" in operation.result):
            return number
        # What computes a pointer gives the same place, and what loads one finds a pointer from the host.
        is_computed = not operation.reads_memory and space_of(ty) is not None
        return self.cast(address, space_of(ty), self.target.generic) if is_computed else self.address("global", 1)
