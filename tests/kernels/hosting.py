"""What a host does with a report: it turns the launches of the source into those of the result, on any runtime."""

from collections import Counter
from dataclasses import replace

import numpy as np
from launches import Launch

# OpenCL aligns every buffer so, and CUDA to more.
BUFFER_ALIGNMENT = 128


def arguments_for(kernel, blocks, launch):
    """The arguments, and the bytes of dynamic local memory."""
    parameters = kernel["parameters"]
    # How much is taken after each block, and under None of the launch's own memory.
    taken = Counter()

    def source_of(parameter):
        if "index" in parameter:
            return launch.arguments[parameter["index"]]
        number = parameter["block"]
        block = blocks[number]
        assert block["alignment"] <= BUFFER_ALIGNMENT
        if block["role"] == "local":
            return "local", block["size"] + taken[number]
        return "block", (number, block["size"])

    def argument_of(parameter):
        kind, content = source_of(parameter)
        if parameter["kind"] != "local_offset":
            return kind, content
        assert kind == "local", f"{launch.kernel} takes an offset for a {kind}"
        after, alignment = parameter.get("after_block"), parameter["alignment"]
        offset = -(-taken[after] // alignment) * alignment
        taken[after] = offset + content
        return "value", np.array([offset], "u4")

    # A block's size is known once the buffers after it have their places.
    order = sorted(range(len(parameters)), key=lambda position: "after_block" not in parameters[position])
    arguments = {position: argument_of(parameters[position]) for position in order}
    return [arguments[position] for position in range(len(parameters))], taken[None]


def follow(report, launches):
    """The kernels that initialize blocks come first."""
    kernels, blocks = {kernel["name"]: kernel for kernel in report["kernels"]}, report["blocks"]
    initializers = dict.fromkeys(block["initializer"] for block in blocks if block["initializer"])

    def followed(launch):
        kernel = kernels[launch.kernel]
        assert kernel["group_size"] in (None, [*launch.group, 1, 1][:3]), f"{launch.kernel} needs another group size"
        arguments, dynamic_bytes = arguments_for(kernel, blocks, launch)
        return replace(launch, arguments=arguments, dynamic_bytes=dynamic_bytes)

    return [followed(launch) for launch in [Launch(name, (1,), (1,)) for name in initializers] + launches]
