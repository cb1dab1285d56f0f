"""Launches kernels from PTX through the CUDA driver's own interface, as a plain host does."""

import ctypes
from ctypes import byref, c_char_p, c_float, c_int, c_size_t, c_uint, c_uint64, c_void_p

import numpy as np

LIBRARY = "libcuda.so.1"
# The driver's numbers for a function's attribute and for two options of its compiler.
MAX_DYNAMIC_SHARED_BYTES, ERROR_LOG, ERROR_LOG_BYTES = 8, 5, 6
GARBAGE = 0xAB


class DriverError(Exception):
    pass


class Driver:
    def __init__(self):
        try:
            self.library = ctypes.CDLL(LIBRARY)
        except OSError as error:
            raise DriverError(error) from None
        device, name = c_int(), ctypes.create_string_buffer(256)
        self.call("cuInit", c_uint(0))
        self.call("cuDeviceGet", byref(device), c_int(0))
        self.call("cuDeviceGetName", name, c_int(len(name)), device)
        self.device, self.name = device, name.value.decode()

    def call(self, function, *arguments):
        if status := getattr(self.library, function)(*arguments):
            name = c_char_p()
            self.library.cuGetErrorName(status, byref(name))
            raise DriverError(f"{function} gives {name.value.decode() if name.value else status}")

    def made_by(self, function, *arguments, kind=c_void_p):
        result = kind()
        self.call(function, byref(result), *arguments)
        return result

    def load(self, ptx):
        self.call("cuCtxSetCurrent", self.made_by("cuDevicePrimaryCtxRetain", self.device))
        log = ctypes.create_string_buffer(4096)
        options, values = (c_int * 2)(ERROR_LOG, ERROR_LOG_BYTES), (c_void_p * 2)(ctypes.addressof(log), len(log))
        try:
            return Module(self, self.made_by("cuModuleLoadDataEx", c_char_p(ptx), c_uint(2), options, values))
        except DriverError as error:
            raise DriverError(f"{error}: {log.value.decode(errors='replace')}") from None


class Module:
    """Its memory is freed with the process."""

    def __init__(self, driver, handle):
        self.driver, self.handle, self.blocks = driver, handle, {}

    def upload(self, array):
        address = self.driver.made_by("cuMemAlloc_v2", c_size_t(array.nbytes), kind=c_uint64)
        self.driver.call("cuMemcpyHtoD_v2", address, c_char_p(array.tobytes()), c_size_t(array.nbytes))
        return address

    def download(self, address, like):
        array = np.empty_like(like)
        self.driver.call("cuMemcpyDtoH_v2", c_void_p(array.ctypes.data), address, c_size_t(array.nbytes))
        return array

    def argument(self, kind, content):
        if kind == "value":
            return ctypes.create_string_buffer(content.tobytes(), content.nbytes)
        if kind == "buffer":
            return self.upload(content)
        if kind != "block":
            raise DriverError(f"CUDA has no argument of the kind {kind}")
        number, size = content
        if number not in self.blocks:
            self.blocks[number] = self.upload(np.full(size, GARBAGE, "u1"))
        return self.blocks[number]

    def starter(self, launch, arguments):
        function = self.driver.made_by("cuModuleGetFunction", self.handle, launch.kernel.encode())
        self.driver.call("cuFuncSetAttribute", function, c_int(MAX_DYNAMIC_SHARED_BYTES), c_int(launch.dynamic_bytes))
        grid, group = ([*edges, 1, 1][:3] for edges in (launch.grid, launch.group))
        # OpenCL counts work items, and CUDA groups.
        groups = [items // edge for items, edge in zip(grid, group, strict=True)]
        sizes = [c_uint(size) for size in (*groups, *group, launch.dynamic_bytes)]
        addresses = (c_void_p * len(arguments))(*map(ctypes.addressof, arguments))
        return lambda: self.driver.call("cuLaunchKernel", function, *sizes, None, addresses, None)

    def run(self, launch):
        """The buffers after it. Waiting also makes the driver write what the kernel has printed."""
        arguments = [self.argument(*each) for each in launch.arguments]
        self.starter(launch, arguments)()
        self.driver.call("cuCtxSynchronize")
        pairs = zip(launch.arguments, arguments, strict=True)
        return [self.download(address, content) for (kind, content), address in pairs if kind == "buffer"]

    def milliseconds(self, launch, repeats):
        """The shortest of several launches, by the device's clock."""
        arguments = [self.argument(*each) for each in launch.arguments]
        start, times = self.starter(launch, arguments), []
        before, after = (self.driver.made_by("cuEventCreate", c_uint(0)) for _ in range(2))
        for _ in range(repeats):
            self.driver.call("cuEventRecord", before, None)
            start()
            self.driver.call("cuEventRecord", after, None)
            self.driver.call("cuEventSynchronize", after)
            times.append(self.driver.made_by("cuEventElapsedTime", before, after, kind=c_float).value)
        return min(times)
