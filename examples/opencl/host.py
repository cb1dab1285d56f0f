"""Runs the kernel `sums` from a SPIR-V file, on the numbers from 0 to 255, and checks what it gives."""

import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

GROUPS, GROUP_SIZE, NUMBERS_PER_ITEM = 4, 8, 8

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Kernel(cl.Program(context, Path(sys.argv[1]).read_bytes()).build(), "sums")

numbers = np.arange(GROUPS * GROUP_SIZE * NUMBERS_PER_ITEM, dtype=np.int32)
totals = np.zeros(GROUPS, dtype=np.int32)
numbers_on_device = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=numbers)
totals_on_device = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, totals.nbytes)
partial = cl.LocalMemory(GROUP_SIZE * totals.itemsize)
kernel(queue, (GROUPS * GROUP_SIZE,), (GROUP_SIZE,), numbers_on_device, totals_on_device, partial)
cl.enqueue_copy(queue, totals, totals_on_device)

wanted = numbers.reshape(GROUPS, -1).sum(axis=1)
print(f"The kernel gives these sums on {context.devices[0].platform.name}: {totals}")
if not np.array_equal(totals, wanted):
    sys.exit(f"They should be {wanted}")
