"""The OpenCL runtimes. Each has a process of its own, because each brings its own LLVM, and may crash."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from toolchain import ToolError, for_oclgrind, to_spirv

OCLGRIND_DRIVER = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
PATIENCE_SECONDS = 120


class RunError(Exception):
    pass


def launch_in(cl, queue, program, launch, blocks):
    context, flags = queue.context, cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    makers = {
        "buffer": lambda array: cl.Buffer(context, flags, hostbuf=array),
        "image": lambda array: cl.create_image(
            context,
            flags,
            cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT),
            array.shape[1::-1],
            hostbuf=array,
        ),
        "sampler": lambda _: cl.Sampler(context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST),
        "local": cl.LocalMemory,
        # It starts as garbage, and lasts for all the launches of one run.
        "block": lambda key: blocks.setdefault(key, cl.Buffer(context, flags, hostbuf=np.full(key[1], 0xAB, "u1"))),
        "value": lambda array: array.tobytes(),
    }
    arguments = [makers[kind](content) for kind, content in launch.arguments]
    kernel = cl.Kernel(program, launch.kernel)
    for index, argument in enumerate(arguments):
        kernel.set_arg(index, argument)
    cl.enqueue_nd_range_kernel(queue, kernel, launch.grid, launch.group)
    results = []
    for (kind, content), argument in zip(launch.arguments, arguments, strict=True):
        if kind in ("buffer", "image"):
            results.append(np.empty_like(content))
            region = {"origin": (0, 0), "region": content.shape[1::-1]} if kind == "image" else {}
            cl.enqueue_copy(queue, results[-1], argument, **region)
    return results


def serve(connection, environment, log, takes_spirv):
    os.environ.update(environment, PYOPENCL_NO_CACHE="1")
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), stream.fileno())
    # The loader reads the environment once.
    import pyopencl as cl

    (device,) = cl.get_platforms()[0].get_devices()
    queue = cl.CommandQueue(cl.Context([device]))
    while True:
        binary, launches = connection.recv()
        try:
            program = cl.Program(queue.context, *([binary] if takes_spirv else [[device], [binary]])).build()
            blocks = {}
            connection.send([launch_in(cl, queue, program, launch, blocks) for launch in launches])
        except cl.Error as error:
            connection.send(str(error))


class Runtime:
    def __init__(self, name, environment, takes_spirv):
        self.name, self.takes_spirv, self.process = name, takes_spirv, None
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name) / "log"
        self.environment = {"POCL_CACHE_DIR": self.folder.name, **environment}

    def run(self, module, launches):
        """The buffers after each launch. Raises `RunError` if the runtime refuses the module or finds a fault in it."""
        try:
            binary = to_spirv(module) if self.takes_spirv else for_oclgrind(module)
        except ToolError as error:
            raise RunError(error) from None
        self.log.write_text("")
        if not self.process:
            spawning = multiprocessing.get_context("spawn")
            self.connection, theirs = spawning.Pipe()
            arguments = (theirs, self.environment, self.log, self.takes_spirv)
            self.process = spawning.Process(target=serve, args=arguments, daemon=True)
            self.process.start()
            theirs.close()
        try:
            self.connection.send((binary, launches))
            if not self.connection.poll(PATIENCE_SECONDS):
                raise TimeoutError
            answer = self.connection.recv()
        except (EOFError, OSError):
            self.process.kill()
            self.process, answer = None, "it crashed or gave no answer"
        # Oclgrind reports a bad access there, and goes on.
        complaints = self.log.read_text(errors="replace").strip()
        if isinstance(answer, str) or (complaints and not self.takes_spirv):
            raise RunError(f"{self.name}: {answer[:600] if isinstance(answer, str) else ''}\n{complaints[:1000]}")
        return answer

    def printed(self):
        """The lines of the last run."""
        return self.log.read_text().splitlines()


def pocl():
    """It has generic pointers, and one memory for all spaces."""
    vendors = Path(sys.prefix) / "etc/OpenCL/vendors/pocl.icd"
    return Runtime("PoCL", {"OCL_ICD_VENDORS": str(vendors), "POCL_CPU_MAX_CU_COUNT": "2"}, takes_spirv=True)


def oclgrind(**settings):
    """It simulates a memory for each space, and has no generic pointers."""
    environment = {"OCL_ICD_VENDORS": OCLGRIND_DRIVER, "OCLGRIND_MAX_ERRORS": "2", "OCLGRIND_NUM_THREADS": "1"}
    return Runtime("Oclgrind", environment | {"OCLGRIND_LOCAL_MEM_SIZE": "65536"} | settings, takes_spirv=False)
