"""The jobs for a GPU, and their form in a folder: JSON, with PTX and arrays in files named for their content."""

import hashlib
import io
import json
from dataclasses import dataclass

import numpy as np
from launches import Launch


@dataclass
class Job:
    program: str
    route: str
    ptx: bytes
    launches: list
    # PoCL's buffers after each of the last launches, and the lines that it printed.
    wanted: list
    printed: list
    is_timed: bool = False


def write_job(path, job):
    def stored(content, suffix):
        name = f"{hashlib.sha256(content).hexdigest()[:20]}.{suffix}"
        (path.parent / name).write_bytes(content)
        return {suffix: name}

    def encode(value):
        if isinstance(value, bytes):
            return stored(value, "ptx")
        if isinstance(value, np.ndarray):
            np.savez_compressed(content := io.BytesIO(), value)
            return stored(content.getvalue(), "npz")
        return vars(value)

    path.write_text(json.dumps(job, default=encode))


def read_job(path):
    def decode(fields):
        if "program" in fields:
            return Job(**fields)
        if "kernel" in fields:
            return Launch(**fields)
        ((suffix, name),) = fields.items()
        return (path.parent / name).read_bytes() if suffix == "ptx" else np.load(path.parent / name)["arr_0"]

    return json.loads(path.read_text(), object_hook=decode)
