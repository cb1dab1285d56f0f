"""Reads from a module's text in which form each generated function takes its arguments and gives its result."""

import re
from typing import NamedTuple

TYPE = r"(?:void|half|float|double|i\d+|ptr|%[\w.]+|%\"[^\"]*\"|<\d+ x \w+>|\[.*\]|<?\{.*\}>?)"


class Value(NamedTuple):
    ty: str
    # `byval` and its kin with the alignment, or nothing.
    memory: str
    extension: str


def split(text):
    """At the commas outside all brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "([{<") - (letter in ")]}>")
        if depth < 0:
            break
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def heads(text):
    """By the function's number, the words before its name and those after."""
    lines = re.findall(r"(?m)^(?:declare|define) ([^@]*)@(?:_Z(?:N\d+S\d+?)?[23])?f(\d+)([^(]*)\((.*)", text)
    found = {}
    for before, digits, rest, after in lines:
        # In a mangled name, the length of a type's name may follow the number.
        number = int(digits) if not rest or rest[0] != "T" else int(digits[:-1])
        found[number] = before, after
    return found


def forms(text):
    """By the function's number, its result and its arguments. Structs are spelled out, and spaces left out."""
    bodies = dict(re.findall(r"(?m)^(%\S+) = type (.*)", text))

    def spell(ty):
        return re.sub(r'%[\w.]+|%"[^"]*"', lambda name: spell(bodies[name[0]]), ty)

    def value(words, pattern):
        words = re.sub(r" addrspace\(\d+\)|\b(range|nofpclass|initializes|captures)\((\(.*\)|[^()]*)\)", "", words)
        ty = re.sub(r" addrspace\(\d+\)", "", spell(re.search(pattern, words)[1]))
        memory, extension = re.search(r"(byval|byref|sret)\(.*align \d+", words), re.search("signext|zeroext", words)
        return Value(ty, re.sub(r"\(.*align", "", memory[0]) if memory else "", extension[0] if extension else "")

    return {
        number: [
            value(before, rf"({TYPE}) $"),
            *(value(re.sub(r" %[\w.]+$", "", part), f"^({TYPE})") for part in split(after)),
        ]
        for number, (before, after) in heads(text).items()
    }


def leaves(ty):
    if array := re.fullmatch(r"\[(\d+) x (.*)\]", ty):
        return leaves(array[2]) * int(array[1])
    if struct := re.fullmatch(r"<?\{(.*)\}>?", ty):
        return [leaf for part in split(struct[1]) for leaf in leaves(part)]
    return [] if ty == "void" else [ty]


def bits(ty):
    if vector := re.fullmatch(r"<(\d+) x (\w+)>", ty):
        return int(vector[1]) * bits(vector[2])
    return {"half": 16, "float": 32, "double": 64, "ptr": 64}.get(ty) or int(ty[1:])


def registers(value, triple):
    """What is left of a type once those are the same that take the same registers."""
    if value.memory:
        # Only the place of a copy among the arguments depends on its alignment.
        return [
            value.memory
            if value.memory.startswith("byval") and not triple.startswith("spir")
            else value.memory.split()[0]
        ]
    if triple.startswith("amdgcn"):
        return [
            word for leaf in leaves(value.ty) for word in ([leaf] if "<" in leaf else ["word"] * -(-bits(leaf) // 32))
        ]
    if triple.startswith("nvptx"):
        # It returns a struct as its bytes, whether or not the type spells out the padding at the end.
        return [re.sub(r"(, \[\d+ x i8\])+ }", " }", value.ty)]
    if triple.startswith("spir"):
        return [value.ty]
    found = []
    for leaf in leaves(value.ty):
        found += ["integer"] * -(-bits(leaf) // 64) if leaf[0] in "ip" else ["float"]
    return found


def travel_alike(ours, theirs, triple, side):
    def places(form):
        taken = []
        for value in form[1:]:
            # On AArch64 it starts in an even register.
            taken += ["integer"] * (value.ty == "i128" and triple.startswith("aarch64") and taken.count("integer") % 2)
            taken += registers(value, triple)
        return registers(form[0], triple), taken

    # Who gives a narrow integer has to extend it, and who takes one must count on no more than the other does.
    def is_extended_enough(position, mine, other):
        gives = (position == 0) == (side == "callees")
        return mine.extension == other.extension or not (other if gives else mine).extension

    # rustc widens a small result on AArch64. On AMDGPU its upper half is then in a register that nobody reads.
    if triple.startswith("amdgcn") and ours[0].ty == "i64" and registers(theirs[0], triple) == ["word"]:
        ours = [theirs[0], *ours[1:]]
    pairs = enumerate(zip(ours, theirs, strict=True)) if len(ours) == len(theirs) else ()
    return places(ours) == places(theirs) and all(is_extended_enough(position, *pair) for position, pair in pairs)
