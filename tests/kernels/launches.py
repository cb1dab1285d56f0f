"""What a kernel is given, and whether two runs of it left the same behind."""

import re
from dataclasses import dataclass, field

import numpy as np

NUMBERS = {
    "char": "i1",
    "uchar": "u1",
    "short": "i2",
    "ushort": "u2",
    "int": "i4",
    "uint": "u4",
    "long": "i8",
    "ulong": "u8",
    "float": "f4",
    "double": "f8",
}
# Each whole number that a kernel takes is this, unless its launch says otherwise. It is also the edge of the grid.
EDGE = 16
BUFFER_LENGTH = 16384
LOCAL_BYTES = 8192
LOCAL_SPACE = 3


@dataclass
class Parameter:
    name: str
    ctype: str
    space: int


@dataclass
class Launch:
    """Each argument is a pair: buffer, image or value with an array, local with a size, block, or sampler."""

    kernel: str
    grid: tuple
    group: tuple
    arguments: list = field(default_factory=list)
    # The local memory that belongs to no argument, as on CUDA.
    dynamic_bytes: int = 0


def parameters_of(text):
    """Those of each kernel, from the IR of `clang -cl-kernel-arg-info`."""
    nodes = dict(re.findall(r"(?m)^(!\d+) = !\{(.*)\}$", text))

    def listed(line, key):
        node = nodes[re.search(rf"!kernel_arg_{key} (!\d+)", line)[1]]
        return [text or number for text, number in re.findall(r'!"([^"]*)"|i32 (\d+)', node)]

    return {
        re.search(r"@(\w+)", line)[1]: [
            Parameter(name, ctype, int(space))
            for name, ctype, space in zip(
                *(listed(line, key) for key in ("name", "base_type", "addr_space")), strict=True
            )
        ]
        for line in re.findall(r"(?m)^define .*spir_kernel .*", text)
    }


def made_up(parameter, given, random):
    """An argument that keeps most kernels within their buffers. `given` is its value, its content or its size."""
    name, lanes = re.match(r"(\w+)(?:.*ext_vector_type\((\d+)\))?", parameter.ctype).groups()
    dtype = np.dtype(NUMBERS.get(name, "f4"))

    def filled(count):
        return (random.uniform(0.1, 1, count) if dtype.kind == "f" else random.integers(0, EDGE, count)).astype(dtype)

    if name == "image2d_t":
        return "image", filled(4 * (2 * EDGE) ** 2).reshape(2 * EDGE, 2 * EDGE, 4)
    if name == "sampler_t":
        return "sampler", None
    if parameter.space == LOCAL_SPACE:
        return "local", given or LOCAL_BYTES
    if parameter.ctype.endswith("*"):
        return "buffer", filled(BUFFER_LENGTH) if given is None else given
    if isinstance(given, np.ndarray):
        return "value", given
    count = {None: 1, "3": 4}.get(lanes) or int(lanes)
    if given is not None:
        return "value", np.full(count, given, dtype)
    return "value", filled(count) if dtype.kind == "f" else np.full(count, EDGE, dtype)


def launch_of(kernel, parameters, grid, group, given):
    random = np.random.default_rng(1)
    assert set(given) <= {parameter.name for parameter in parameters}, f"{kernel} lacks one of {given}"
    return Launch(kernel, grid, group, [made_up(each, given.get(each.name), random) for each in parameters])


def inputs_of(launch):
    return [content for kind, content in launch.arguments if kind in ("buffer", "image")]


def difference(wanted, got):
    """Whole numbers must be equal. Floats may differ in rounding, since each runtime has its own `exp` and the like."""
    for index, (first, second) in enumerate(zip(wanted, got, strict=True)):
        if first.dtype.kind == "f":
            same = np.isclose(first, second, rtol=1e-3, atol=1e-4, equal_nan=True)
        else:
            same = first == second
        if not same.all():
            at = np.flatnonzero(~same)[0]
            return f"buffer {index} has {second.flat[at]} at {at}, and not {first.flat[at]}"
    return None
