"""What a GPU's runtime reads of a program, as facts with names such as ("scan", 2, "size")."""

import re

from toolchain import tool

SYMBOL = "symbol"
PTX_PARAMETER = re.compile(r"\.param(?: \.align (\d+))? \.([a-z]+)(\d*)(.*?) \w+(?:\[(\d+)\])?")
PTX_SYMBOL = re.compile(r"(?m)^\.(?:visible|weak) \.(\w+) (?:\(.*?\) )?(?:\.align \d+ \.\w+ )?([\w$]+)")
KERNEL_FIELDS = (
    "kernarg_segment_align",
    "max_flat_workgroup_size",
    "reqd_workgroup_size",
    "symbol",
    "uniform_work_group_size",
    "language",
)


def of_ptx(code):
    text, facts = code.decode(), {}
    for kernel, parameters, directives in re.findall(r"(?ms)^\.visible \.entry (\w+)\((.*?)\)(.*?)^\{", text):
        end = 0
        for index, parameter in enumerate(filter(None, map(str.strip, parameters.split(",")))):
            alignment, letter, bits, pointer, count = PTX_PARAMETER.fullmatch(parameter).groups()
            size = int(bits or 64) // 8 * int(count or 1)
            alignment = int(alignment or size)
            offset = -(-end // alignment) * alignment
            end = offset + size
            found = {"size": size, "offset": offset, "alignment": alignment, "kind": letter + pointer}
            facts |= {(kernel, index, name): value for name, value in found.items()}
        for name, edges in re.findall(r"\.(reqntid|maxntid) ([\d, ]+)", directives):
            facts[kernel, None, name] = [int(edge) for edge in edges.split(",")]
    return facts | {(name, None, SYMBOL): kind for kind, name in PTX_SYMBOL.findall(text)}


def fields_of(entry, indent):
    """Of one entry in the YAML of a note. A list of numbers is the only nested value that it reads."""
    found = re.findall(rf"(?m)^ {{{indent}}}\.(\w+): *(.*)((?:\n +- \d+)*)", " " * indent + entry)
    return {
        name: [int(edge) for edge in re.findall(r"\d+", rest)] or (int(value) if value.isdigit() else value)
        for name, value, rest in found
    }


def hidden_arguments(code):
    """Of the only kernel, by their distance from the first."""
    notes = tool("llvm-readelf", "--notes", "-", stdin=code).decode()
    found = re.findall(r"\.offset: +(\d+)\n.*\n +\.value_kind: +hidden_(\w+)", notes)
    return {int(offset) - int(found[0][0]): kind for offset, kind in found}


def of_code_object(code):
    """It leaves out the hidden arguments, which follow from what the library calls, and the names of types."""
    text, facts = tool("llvm-readelf", "--notes", "--symbols", "-", stdin=code).decode(), {}
    kernels = re.search(r"(?ms)^amdhsa\.kernels:(.*?)^amdhsa\.", text)[1]
    for entry in re.split(r"(?m)^  - ", kernels)[1:]:
        fields = fields_of(entry, 4)
        kernel = fields["name"]
        facts |= {(kernel, None, f".{name}"): fields[name] for name in KERNEL_FIELDS if name in fields}
        for index, argument in enumerate(re.split(r"(?m)^      - (?=\.)", entry)[1:]):
            fields = fields_of(argument, 8)
            if not fields["value_kind"].startswith("hidden_"):
                facts |= {(kernel, index, name): fields[name] for name in fields.keys() - {"name", "type_name"}}
    exported = re.findall(r"(?m) (\w+) +(?:GLOBAL|WEAK) +(DEFAULT|PROTECTED) +\d+ (\S+)$", text)
    return facts | {(name, None, SYMBOL): f"{kind} {visibility}" for kind, visibility, name in exported}
