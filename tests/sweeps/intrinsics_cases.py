"""Writes the functions in which an operation gets its pointers."""

from dataclasses import dataclass

from intrinsics_list import Operation

# A pointer is one of these, or is chosen from two by a select or a phi.
SINGLE = ["global", "local", "constant", "stack", "local-variable", "generic-variable", "kernel", "exported"]
MIXED = [
    "select local global",
    "select constant global",
    "select stack global",
    "select local null",
    "phi local stack",
    "phi constant local",
]
# For an operation with two generic pointers, which then have a known space each.
APART = ["apart local global", "apart stack local"]
# For an operation that only takes named spaces, to which its pointers are cast back.
FOR_NAMED_SPACES = ["global", "select local global"]
SPACES = {"global": 1, "local": 3, "constant": 4}


@dataclass(frozen=True)
class Case:
    operation: Operation
    source: str


def can_be_generic(target, operation):
    return any(space == target.generic or space in target.memories for space, _ in operation.pointers)


def cases_of(target, operation):
    count = sum(space == target.generic for space, _ in operation.pointers)
    sources = SINGLE + MIXED + (APART if count > 1 else []) if count else FOR_NAMED_SPACES
    # OpenCL's generic space holds neither constant memory nor variables.
    missing = ["constant", "generic-variable"] if target.generic else []
    return [Case(operation, source) for source in sources if not any(word in source for word in missing)]


def header(target):
    variables = "@local.variable = internal addrspace(3) global [64 x i32] undef, align 16\n"
    if not target.generic:
        variables += "@generic.variable = global [64 x i32] zeroinitializer, align 16\n"
    return f'target triple = "{target.triple}"\n{variables}'


def typed(target, space, is_vector):
    return f"<2 x {target.pointer(space)}>" if is_vector else target.pointer(space)


def instruction(operation, pointers):
    """`pointers` are types with their values."""
    alignment = "align 16 " if "element" in operation.name else ""
    text = operation.form
    for ty, value in pointers:
        text = text.replace("{}", f"{ty} {alignment}{value}", 1)
    return text if operation.result == "void" else f"%result = {text}"


def probe(target, operation, spaces, name):
    """The operation alone, on parameters in these spaces."""
    pointers = [
        (typed(target, space, is_vector), f"%p{index}")
        for index, (space, (_, is_vector)) in enumerate(zip(spaces, operation.pointers, strict=True))
    ]
    parameters = ", ".join(" ".join(pointer) for pointer in pointers)
    end = "ret void" if operation.result == "void" else f"ret {operation.result} %result"
    return f"define {operation.result} @{name}({parameters}) {{\n  {instruction(operation, pointers)}\n  {end}\n}}\n"


class Writer:
    def __init__(self, target):
        self.target, self.generic = target, target.pointer(target.generic)
        self.parameters, self.lines, self.made = ["ptr addrspace(1) %out", "i32 %choice"], [], {}

    def add(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def cast(self, value, old, new):
        return value if old == new else self.add(f"addrspacecast {old} {value} to {new}")

    def single(self, word):
        if word not in self.made:
            self.made[word] = self.make(word)
        return self.made[word]

    def make(self, word):
        target, generic = self.target, self.generic
        constants = {
            "null": "null",
            "local-variable": f"addrspacecast (ptr addrspace(3) @local.variable to {generic})",
            "generic-variable": "@generic.variable",
        }
        if word in constants:
            return constants[word]
        if word == "stack":
            ty, value = target.pointer(target.alloca), "%stack"
            self.lines.insert(0, f"%stack = alloca [64 x i32], align 16, addrspace({target.alloca})")
        else:
            ty, value = target.pointer(SPACES.get(word, target.generic)), f"%{word}"
            self.parameters.append(f"{ty} {value}")
        return self.add(f"getelementptr inbounds i8, {generic} {self.cast(value, ty, generic)}, i64 32")

    def select(self, first, second):
        return self.add(f"select i1 %first, {self.generic} {first}, {self.generic} {second}")

    def pair(self, source):
        """Two generic pointers, of which each is in one memory when the other is in the second."""
        self.lines.append("%first = icmp eq i32 %choice, 0")
        way, *words = source.split()
        if not words:
            return [self.single(way)] * 2
        first, second = map(self.single, words)
        if way == "apart":
            return [first, second]
        if way == "select":
            return [self.select(first, second), self.select(second, first)]
        self.lines += ["br i1 %first, label %both, label %second", "second:", "br label %both", "both:"]
        orders = [(first, second), (second, first)]
        return [self.add(f"phi {self.generic} [ {one}, %entry ], [ {other}, %second ]") for one, other in orders]

    def operand(self, pair, space, is_vector):
        target, ty = self.target, typed(self.target, space, is_vector)
        if is_vector:
            lane = self.add(f"insertelement {ty} poison, {self.generic} {pair[0]}, i32 0")
            return ty, self.add(f"insertelement {ty} {lane}, {self.generic} {pair[1]}, i32 1")
        if space == target.generic:
            return ty, pair[0]
        if space not in target.memories:
            return ty, "null"
        own = self.single(target.memories[space])
        return ty, self.cast(own if pair[0] == pair[1] else self.select(own, pair[1]), self.generic, ty)

    def keep_result(self, ty):
        value = "%result"
        if ty.startswith("{"):
            ty, value = ty.split(",")[0].removeprefix("{ "), self.add(f"extractvalue {ty} %result, 0")
        if ty == self.generic:
            ty, value = "i8", self.add(f"load i8, {ty} {value}")
        if ty not in ("void", "token"):
            self.lines.append(f"store {ty} {value}, ptr addrspace(1) %out")


def function(target, case, name):
    writer, operation = Writer(target), case.operation
    pair, pointers = writer.pair(case.source), []
    for space, is_vector in operation.pointers:
        pointers.append(writer.operand(pair, space, is_vector))
        # Null only goes to the first pointer.
        pair = [pair[0]] * 2 if "null" in case.source else pair[::-1]
    writer.lines.append(instruction(operation, pointers))
    # The result of `invariant.start` is no address.
    writer.keep_result("void" if operation.name == "llvm.invariant.start" else operation.result)
    convention = f"{target.kernel} " if case.source in ("kernel", "local-variable") else ""
    body = "".join(f"  {line}\n" for line in writer.lines)
    return f"define {convention}void @{name}({', '.join(writer.parameters)}) {{\nentry:\n{body}  ret void\n}}\n"
