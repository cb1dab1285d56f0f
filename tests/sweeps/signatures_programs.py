"""Generates signatures, and for each a callee and a caller that check every value, in C, C++, OpenCL and Rust."""

import random
from dataclasses import dataclass, field

FUNCTIONS = 16
# C's name, and Rust's.
INTEGERS = {"signed char": "i8", "unsigned char": "u8", "short": "i16", "unsigned short": "u16"}
INTEGERS |= {"int": "i32", "unsigned": "u32", "long": "i64"}
NUMBERS = INTEGERS | {"float": "f32", "double": "f64"}
IN_RUST = NUMBERS | {"bool": "bool", "int *": "*mut i32", "__int128": "i128"}
SIZES = {name: int(rust[1:]) // 8 for name, rust in NUMBERS.items()} | {"half": 2, "_Float16": 2}
LANES = [1, 2, 2, 3, 3, 4, 4, 5, 8, 16]
OPENCL_EXTENSIONS = ["cl_khr_fp16", "__cl_clang_function_pointers", "__cl_clang_bitfields"]


@dataclass
class CType:
    name: str
    # How to reach each number or pointer in it, with `@` for the whole, and the type of that.
    leaves: list[tuple[str, str]]
    # What it is, and what is anywhere in it.
    kind: str
    traits: set[str] = field(default_factory=set)

    def has(self, *traits):
        return not (self.traits | {self.kind}).isdisjoint(traits)


VOID = CType("void", [], "void")


class Program:
    """`language` is clang's name for it, or `rust`. A program in Rust also has a text in C."""

    def __init__(self, seed, language):
        self.random, self.language = random.Random(f"{seed} {language}"), language
        self.is_cpp, self.is_opencl = language in ("c++", "clcpp"), language in ("cl", "clcpp")
        self.types, self.rust_types = [], []
        self.signatures = {number: self.signature(number) for number in range(FUNCTIONS)}

    def chance(self, odds):
        return self.random.random() < odds

    def named(self, definition, in_rust=""):
        name = f"T{len(self.types)}"
        self.types.append(definition.replace("NAME", name) + ";")
        self.rust_types.append(in_rust.replace("NAME", name))
        return name

    def scalar(self):
        others = ["global int *", "local int *", "half"] if self.is_opencl else ["_Float16"] * (self.language != "rust")
        name = self.random.choice([*NUMBERS, "int", "float", "float", "double", "int *", "int *", "bool", *others])
        if self.chance(0.08):
            name = self.named("typedef enum { NAMEa, NAMEz = 127 } NAME", "type NAME = u32;")
            return CType(name, [("@", "enum " + name)], "enum")
        return CType(name, [("@", name)], "scalar", {"byte"} if "char" in name or name == "bool" else set())

    def vector(self):
        lane, count = self.random.choice([*NUMBERS, "float"]), self.random.choice(LANES)
        name = self.named(f"typedef {lane} NAME __attribute__((ext_vector_type({count})))")
        size = SIZES[lane] * count
        traits = {"short vector"} if size <= 8 else {"wide vector"} if size > 16 else set()
        return CType(name, [(f"@[{index}]", lane) for index in range(count)], "vector", traits)

    def rare(self):
        if self.language == "rust" or self.chance(0.3):
            return CType("__int128", [("@", "__int128")], "int128")
        part = self.random.choice(["float", "double", "double", "int", "short"])
        kind = "complex" if part in ("float", "double") else "complex integer"
        return CType(f"_Complex {part}", [("__real__ @", part), ("__imag__ @", part)], kind)

    def empty(self):
        return CType(self.named("typedef struct NAME {} NAME"), [], "empty")

    def member(self, depth):
        makers = {self.scalar: 9, self.vector: 1.5 * (self.language != "rust"), self.record: 2 - depth}
        makers[self.empty] = 1.5 if self.is_cpp else 0.3 * (self.language == "c")
        maker = self.random.choices(list(makers), list(makers.values()))[0]
        return self.record(depth + 1) if maker == self.record else maker()

    def record(self, depth=0):
        is_union, is_packed, in_c = self.chance(0.07), self.chance(0.1), self.language != "rust"
        fields, rust_fields, leaves, bases = [], [], [], ""
        traits = {trait for trait, holds in {"union": is_union, "packed": is_packed}.items() if holds}
        same = self.member(2) if self.chance(0.3) else None
        if self.is_cpp and not is_union and not is_packed and self.chance(0.2):
            base = self.empty() if self.chance(0.5) else self.record(2)
            if base.kind != "union":
                bases, traits = f": {base.name}", traits | base.traits | {"base"}
                leaves += base.leaves
        for index in range(self.random.choice([1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5])):
            member, name = same or self.member(depth), f"m{len(self.types)}_{index}"
            if member.has("nontrivial") and (is_union or is_packed):
                member = self.scalar()
            length = self.random.choice([1, 2, 3, 4, 9]) if self.chance(0.15) else None
            suffix, inner = f"[{length}]" if length else "", member.leaves
            if in_c and member.name in INTEGERS and not length and not self.is_opencl and self.chance(0.15):
                suffix, inner = " : 7", [("@", "bit-field")]
                traits.add("bit-field")
            elif in_c and self.chance(0.04):
                suffix += f" __attribute__((aligned({self.random.choice([8, 16])})))"
                traits.add("aligned")
            fields.append(f"{member.name} {name}{suffix};")
            rust_type = IN_RUST.get(member.name, member.name)
            rust_fields.append(f"{name}: [{rust_type}; {length}]," if length else f"{name}: {rust_type},")
            places = [f"@.{name}[{at}]" for at in range(length)] if length else [f"@.{name}"]
            if not is_union or index == 0:
                leaves += [(path.replace("@", place), leaf) for place in places for path, leaf in inner]
            traits |= member.traits | {member.kind}
            # On AArch64 it aligns the struct as an `int` does, so it stands only where that changes nothing.
            is_aligned = member.name in ("int", "float", "double", "long", "int *") and not is_packed
            if in_c and is_aligned and not is_union and self.chance(0.12):
                width = self.random.choice([0, 3, 8, 16, 24, 32] if not self.is_opencl else [0, 3, 8, 24])
                fields.insert(self.random.choice([-1, len(fields)]), f"int : {width};")
                traits.add("unnamed")
        if self.is_cpp and not is_union and not is_packed and self.chance(0.2):
            copy = "NAME() {} NAME(const NAME &other) { __builtin_memcpy((void *)this, &other, sizeof other); }"
            fields.append(copy if self.chance(0.5) and not self.is_opencl else "~NAME() {}")
            traits.add("nontrivial")
        word, packing = "union" if is_union else "struct", "__attribute__((packed))" * is_packed
        in_rust = (
            f"#[repr(C{', packed' * is_packed})] #[derive(Clone, Copy)] pub {word} NAME {{ {' '.join(rust_fields)} }}"
        )
        name = self.named(f"typedef {word} {packing} NAME {bases} {{ {' '.join(fields)} }} NAME", in_rust)
        return CType(name, leaves, word, traits)

    def any(self):
        makers = {self.scalar: 5, self.record: 6, self.vector: 1.5 * (self.language != "rust")}
        makers |= {self.rare: 0.8 * (not self.is_opencl), self.empty: 0.5 * (self.language in ("c", "c++", "clcpp"))}
        while len((made := self.random.choices(list(makers), list(makers.values()))[0]()).leaves) > 40:
            pass
        return made

    def signature(self, number):
        """One doubtful type is enough for a refusal, so most have one among plain numbers."""
        count = self.random.choice([0, 1, 1, 2, 2, 3, 3, 5, 9, 14])
        types = [self.any() if number % 4 == 3 else self.scalar() for _ in range(1 + count)]
        if self.chance(0.4):
            types[0] = VOID
        if number % 4 in (1, 2):
            types[self.random.randrange(len(types)) if number % 4 == 1 else 0] = self.any()
        return types

    def is_indirect(self, number):
        return number % 5 == 4 and self.language != "rust"

    def each_leaf(self, template, variable, ty, salt, in_rust=False):
        def value(position, leaf):
            number = (salt * 31 + position * 7) % 60 + 1
            if leaf == "bool":
                return "true"
            if leaf == "bit-field" or leaf.startswith("enum "):
                return str(number) if in_rust or leaf == "bit-field" else f"({leaf[5:]}){number}"
            if "*" in leaf:
                return f"({8 * number} as *mut i32)" if in_rust else f"({leaf}){0 if 'local' in leaf else 8 * number}"
            return f"(-{number}i64 as {IN_RUST[leaf]})" if in_rust else f"({leaf})-{number}"

        pairs = enumerate(ty.leaves)
        return "".join(template.format(path.replace("@", variable), value(at, leaf)) for at, (path, leaf) in pairs)

    def head(self, number, name):
        result, *arguments = self.signatures[number]
        parameters = ", ".join(f"{ty.name} a{index}" for index, ty in enumerate(arguments)) or "void"
        return f"{result.name} {name}({parameters})"

    def in_c(self, side):
        lines = [f"#pragma OPENCL EXTENSION {name} : enable" for name in OPENCL_EXTENSIONS if self.is_opencl]
        lines += ["#define bool _Bool\n#define true 1"] * (not self.is_cpp and not self.is_opencl)
        lines += [f"extern volatile {'global' * self.is_opencl} char wrong[{FUNCTIONS}];", *self.types]
        for number, types in self.signatures.items():
            text = self.callee(number) if side == "callees" else self.caller(number)
            lines.append(f"#ifndef __SPIR__\n{text}\n#endif" if any(ty.has("int128") for ty in types) else text)
        return "\n".join(lines) + "\n"

    def scoped(self, number, text):
        """In C++ the names take turns at being plain, a namespace's and a member's."""
        if self.language != "c++" or number % 3 == 0:
            return text, f"f{number}"
        start = f"namespace S{number} {{" if number % 3 == 1 else f"struct S{number} {{ static"
        return f"{start} {text} }};", f"S{number}::f{number}"

    def callee(self, number):
        result, *arguments = self.signatures[number]
        declaration, name = self.scoped(number, self.head(number, f"f{number}") + ";")
        text = f"{declaration}\n{self.head(number, name)} {{\n"
        for index, ty in enumerate(arguments):
            text += self.each_leaf(f"if ({{}} != {{}}) wrong[{number}] = 1;\n", f"a{index}", ty, index)
            # The callee owns its copy, so the caller must not see this.
            text += f"*(volatile char *)&a{index} = 0;\n" * (ty.kind == "struct" and bool(ty.leaves))
        if result is not VOID:
            text += f"{result.name} r;\n" + self.each_leaf("{} = {};\n", "r", result, 99) + "return r;\n"
        return text + "}"

    def caller(self, number):
        result, *arguments = self.signatures[number]
        declaration, name = self.scoped(number, self.head(number, f"f{number}") + ";")
        check, linkage = f"if ({{}} != {{}}) wrong[{number}] = 1;\n", 'extern "C" ' * self.is_cpp
        text = f"{declaration}\n{linkage}void call{number}(void) {{\n"
        for index, ty in enumerate(arguments):
            text += f"{ty.name} a{index};\n" + self.each_leaf("{} = {};\n", f"a{index}", ty, index)
        if self.is_indirect(number):
            text, name = text + f"{self.head(number, '(*volatile pointer)')} = {name};\n", "pointer"
        call = f"{name}({', '.join(f'a{index}' for index in range(len(arguments)))});\n"
        text += call if result is VOID else f"{result.name} r = {call}" + self.each_leaf(check, "r", result, 99)
        return text + "".join(self.each_leaf(check, f"a{index}", ty, index) for index, ty in enumerate(arguments)) + "}"

    def in_rust(self, side):
        lines = ["#![no_std]", f'extern "C" {{ static mut wrong: [u8; {FUNCTIONS}]; }}', *self.rust_types]

        def made(name, ty, salt):
            spelled = IN_RUST.get(ty.name, ty.name)
            zeros = f"let mut {name}: {spelled} = const {{ core::mem::zeroed() }};\n"
            return zeros + self.each_leaf("{} = {};\n", name, ty, salt, True)

        for number, (result, *arguments) in self.signatures.items():
            named = [(f"a{index}", ty, index) for index, ty in enumerate(arguments)]
            parameters = ", ".join(f"{name}: {IN_RUST.get(ty.name, ty.name)}" for name, ty, _ in named)
            head = f"fn f{number}({parameters})" + f" -> {IN_RUST.get(result.name, result.name)}" * (result is not VOID)
            check = f"if ({{{{ {{}} }}}}) != {{}} {{{{ wrong[{number}] = 1; }}}}\n"
            checks = "".join(self.each_leaf(check, *each, True) for each in named)
            if side == "callees":
                returned = made("r", result, 99) + "r" if result is not VOID else ""
                lines.append(f'#[no_mangle] pub unsafe extern "C" {head} {{\n{checks}{returned} }}')
            else:
                call = f"let r = f{number}({', '.join(name for name, _, _ in named)});\n"
                body = "".join(made(*each) for each in named) + call + self.each_leaf(check, "r", result, 99, True)
                lines.append(
                    f'extern "C" {{ {head}; }}\n#[no_mangle] pub unsafe extern "C" fn call{number}() {{\n{body} }}'
                )
        return "\n".join(lines) + "\n"
