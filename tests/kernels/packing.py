"""Routes that turn variables into parameters. The host then knows nothing but the report."""

import re
import subprocess
from dataclasses import replace

import numpy as np
from launches import Launch
from routes import NARROW, Packed, in_spir
from toolchain import ToolError, passes

LOCAL = 3
# OpenCL aligns every buffer so.
ALIGNMENT = 128


def with_report(module, pipeline):
    done = subprocess.run(["llvm-addrspaces", "--stats", "-p", pipeline, "-"], input=module, capture_output=True)
    if done.returncode:
        raise ToolError(done.stderr.decode())
    return done.stdout, done.stderr.decode()


def launches_for(report, launches, unpacks):
    """Adds the blocks to the launches, and puts the kernels that initialize them first."""
    added = {}
    for number, text in enumerate(report.split("block in space ")[1:]):
        space, size, alignment = map(int, re.match(r"(\d+): (\d+) bytes, aligned to (\d+)", text).groups())
        assert alignment <= ALIGNMENT
        for kernel, position in re.findall(r"goes to (\S+) as parameter (\d+)", text):
            argument = ("local", size) if space == LOCAL else ("block", (number, size))
            added.setdefault(kernel, {})[int(position)] = argument, "holds __local_memory" in text

    def extended(launch):
        arguments, dynamic = [], 0
        for kind, content in launch.arguments:
            is_offset = unpacks and kind == "local"
            arguments.append(("value", np.array([dynamic], "u4")) if is_offset else (kind, content))
            dynamic += -(-content // ALIGNMENT) * ALIGNMENT if is_offset else 0
        for position, ((kind, content), is_open) in sorted(added.get(launch.kernel, {}).items()):
            assert position == len(arguments)
            arguments.append((kind, content + dynamic if is_open else content))
        return replace(launch, arguments=arguments)

    first = [Launch(kernel, (1,), (1,)) for kernel in dict.fromkeys(re.findall(r"is initialized by (\S+)", report))]
    return [extended(launch) for launch in first + launches]


def packing(options, unpacks=False):
    def route(program, level):
        packs = [f"pack-variables<space={space};{options}>" for space in ("local", "global", "constant")]
        narrowed = passes(in_spir(program, level), NARROW)
        module, report = with_report(narrowed, ",".join(["unpack-params<space=local>"] * unpacks + packs))
        assert not re.search(rb"(?m)^@.*addrspace\([123]\) (global|constant)", module), "a variable is left"
        if "block in space" in report:
            return Packed(module, launches_for(report, program.launches, unpacks))

    return route


ROUTES = {
    "packing": packing(""),
    "packing each": packing("each"),
    "unpacking and packing": packing("", unpacks=True),
}
