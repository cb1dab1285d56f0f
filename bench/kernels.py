"""GPU modules of any size, for narrowing and retargeting."""

from synthetic import Lines, list_functions

AMDGPU = "amdgcn-amd-amdhsa"
FOR_AMDGPU = f'target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1" target triple = "{AMDGPU}"'


def _kernel(name: str, calls: str) -> str:
    return f"""define amdgpu_kernel void @{name}(ptr addrspace(1) %global, ptr addrspace(3) %local, i64 %n) {{
      %g = addrspacecast ptr addrspace(1) %global to ptr %l = addrspacecast ptr addrspace(3) %local to ptr
      {calls} ret void }}"""


def _kernels_with_helpers(size: int, second_call: str) -> Lines:
    yield FOR_AMDGPU
    for n in range(size // 2):
        yield f"""define internal void @copy{n}(ptr %to, ptr %from, i64 %n) noinline {{
          entry: br label %loop
          loop: %i = phi i64 [0, %entry], [%next, %loop]
            %source = getelementptr inbounds float, ptr %from, i64 %i %value = load float, ptr %source
            %place = getelementptr inbounds float, ptr %to, i64 %i store float %value, ptr %place
            %next = add i64 %i, 1 %more = icmp ult i64 %next, %n br i1 %more, label %loop, label %end
          end: ret void }}"""
        yield _kernel(
            f"k{n}", " ".join(f"call void @copy{n}({both}, i64 %n)" for both in ("ptr %g, ptr %l", second_call))
        )


def callers_that_agree(size: int) -> Lines:
    return _kernels_with_helpers(size, "ptr %g, ptr %l")


def callers_that_disagree(size: int) -> Lines:
    return _kernels_with_helpers(size, "ptr %l, ptr %g")


def copies_with_debug_info(size: int) -> Lines:
    """Each helper is copied, and the compile unit lists a variable for each."""
    yield FOR_AMDGPU
    helpers = range(size // 2)
    variables = ", ".join(f"!{10 + 3 * n}" for n in helpers)
    yield f"""!llvm.dbg.cu = !{{!0}} !llvm.module.flags = !{{!2}} !2 = !{{i32 2, !"Debug Info Version", i32 3}}
      !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{{{variables}}})
      !1 = !DIFile(filename: "a.c", directory: "/") !3 = !DIBasicType(name: "int", size: 32)"""
    for n in helpers:
        described, variable, scope = (f"!{10 + 3 * n + offset}" for offset in range(3))
        yield f"""{described} = !DIGlobalVariableExpression(var: {variable}, expr: !DIExpression())
          {variable} = distinct !DIGlobalVariable(name: "v{n}", scope: !0, type: !3, isDefinition: true)
          {scope} = distinct !DISubprogram(name: "f{n}", type: !DISubroutineType(types: !{{null}}),
            spFlags: DISPFlagDefinition, unit: !0)
          define internal void @f{n}(ptr %p) noinline !dbg {scope} {{
            store i32 0, ptr %p, !dbg !DILocation(line: 1, scope: {scope}) ret void }}"""
        yield _kernel(f"k{n}", f"call void @f{n}(ptr %g) call void @f{n}(ptr %l)")


def structs_through_helpers(size: int) -> Lines:
    """Each kernel hands its argument down the same few helpers."""
    yield FOR_AMDGPU
    for n in range(4):
        yield f"define internal ptr @get{n}(ptr %pair) noinline {{ %p = call ptr @get{n + 1}(ptr %pair) ret ptr %p }}"
    yield "define internal ptr @get4(ptr %pair) noinline { %p = load ptr, ptr %pair ret ptr %p }"
    for n in range(size):
        yield f"""define amdgpu_kernel void @k{n}(ptr addrspace(4) byref({{ ptr, i64 }}) %given) {{
          %pair = addrspacecast ptr addrspace(4) %given to ptr
          %p = call ptr @get0(ptr %pair) store i32 0, ptr %p ret void }}"""


def one_call_chain(size: int) -> Lines:
    yield FOR_AMDGPU
    for n in range(size):
        yield f"""define internal ptr @f{n}(ptr %p) noinline {{ store i32 {n}, ptr %p
          %next = getelementptr i32, ptr %p, i64 1 %last = call ptr @f{n + 1}(ptr %next) ret ptr %last }}"""
    yield f"define internal ptr @f{size}(ptr %p) noinline {{ ret ptr %p }}"
    yield _kernel("k", "%last = call ptr @f0(ptr %g) store i32 0, ptr %last")


def doubling_call_graph(size: int) -> Lines:
    """Each level calls the next with a global and with a local pointer, so level N has 2^N combinations, up to 2^16."""
    yield FOR_AMDGPU
    yield "@tile = addrspace(3) global i32 undef @cell = addrspace(1) global i32 0"
    parameters = [f"ptr %p{index}" for index in range(16)]
    sources = ["ptr addrspacecast (ptr addrspace(3) @tile to ptr)", "ptr addrspacecast (ptr addrspace(1) @cell to ptr)"]
    for n in range(size):
        calls = (f"call void @f{n + 1}({', '.join([source, *parameters[:-1]])})" for source in sources if n + 1 < size)
        yield f"define internal void @f{n}({', '.join(parameters)}) noinline {{"
        yield f"store i32 0, ptr %p15 {' '.join(calls)} ret void }}"
    yield _kernel("k", f"call void @f0({', '.join(['ptr %g'] * 16)})")


def spir_kernels(size: int) -> Lines:
    """As clang writes them without optimizing."""
    yield """target datalayout = "e-i64:64-G1" target triple = "spir64"
      declare spir_func i64 @_Z13get_global_idj(i32) declare spir_func void @_Z7barrierj(i32)
      declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4)) attributes #0 = { convergent nounwind }"""
    for n in range(size):
        yield f"""define spir_kernel void @k{n}(ptr addrspace(1) noundef %out, ptr addrspace(3) noundef %tile) #0 {{
          %out.addr = alloca ptr addrspace(1), align 8 %tile.addr = alloca ptr addrspace(3), align 8
          %whole = alloca float, align 4 %id = alloca i64, align 8
          store ptr addrspace(1) %out, ptr %out.addr, align 8 store ptr addrspace(3) %tile, ptr %tile.addr, align 8
          %call = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #0 store i64 %call, ptr %id, align 8
          %1 = load ptr addrspace(3), ptr %tile.addr, align 8 %2 = load i64, ptr %id, align 8
          %from = getelementptr inbounds float, ptr addrspace(3) %1, i64 %2
          %3 = load float, ptr addrspace(3) %from, align 4
          %any = addrspacecast ptr %whole to ptr addrspace(4)
          %part = call spir_func float @_Z5fractfPU3AS4f(float noundef %3, ptr addrspace(4) noundef %any) #0
          call spir_func void @_Z7barrierj(i32 noundef 1) #0
          %4 = load float, ptr %whole, align 4 %sum = fadd float %part, %4
          %5 = load ptr addrspace(1), ptr %out.addr, align 8 %6 = load i64, ptr %id, align 8
          %to = getelementptr inbounds float, ptr addrspace(1) %5, i64 %6
          store float %sum, ptr addrspace(1) %to, align 4
          ret void }}"""


def cpu_functions(size: int) -> Lines:
    yield 'target datalayout = "e-i64:64" target triple = "x86_64-unknown-linux-gnu"'
    yield from list_functions(size)


def _local_store(variable: str) -> str:
    return f"store i32 0, ptr addrspace(3) @{variable}"


def _local_variables(size: int) -> Lines:
    yield FOR_AMDGPU
    for n in range(size):
        yield f"@v{n} = internal addrspace(3) global [{1 + n % 3} x i32] poison, align {4 << n % 3}"


def many_kernels(size: int) -> Lines:
    """Each calls two helpers, and shares them with its neighbours."""
    yield from _local_variables(size)
    for n in range(size):
        yield f"define internal void @use{n}() {{ {_local_store(f'v{n}')} ret void }}"
        yield f"define amdgpu_kernel void @k{n}() {{ call void @use{n}() call void @use{(n + 1) % size}() ret void }}"


def many_variables(size: int) -> Lines:
    yield from _local_variables(size)
    yield f"define internal void @use() {{ {' '.join(_local_store(f'v{n}') for n in range(size))} ret void }}"
    yield "define amdgpu_kernel void @first() { call void @use() ret void }"
    yield "define amdgpu_kernel void @second() { call void @use() ret void }"


def deep_calls(size: int) -> Lines:
    """A tenth as many kernels stand above one chain."""
    yield from _local_variables(1)
    for n in range(size):
        yield f"define internal void @f{n}() {{ call void @f{n + 1}() ret void }}"
    yield f"define internal void @f{size}() {{ {_local_store('v0')} ret void }}"
    for n in range(size // 10):
        yield f"define amdgpu_kernel void @k{n}() {{ call void @f0() ret void }}"


_MIXED = "%c = icmp eq i64 %n, 0 %p0 = select i1 %c, ptr %g, ptr %l"


def mixed_call_chain(size: int) -> Lines:
    yield from (line for line in one_call_chain(size) if "amdgpu_kernel" not in line)
    yield _kernel("k", f"{_MIXED} %last = call ptr @f0(ptr %p0) store i32 0, ptr %last")


def mixed_accesses_in_one_block(size: int) -> Lines:
    yield FOR_AMDGPU
    steps = (f"store i32 {n}, ptr %p{n} %p{n + 1} = getelementptr inbounds i32, ptr %p{n}, i64 %n" for n in range(size))
    yield _kernel("k", "\n".join([_MIXED, *steps]))


def mixed_accesses_into_a_phi(size: int) -> Lines:
    yield FOR_AMDGPU
    cases = " ".join(f"i64 {n}, label %b{n}" for n in range(1, size))
    blocks = "\n".join(f"b{n}: %v{n} = load i32, ptr %p0 br label %end" for n in range(size))
    phi = f"end: %v = phi i32 {', '.join(f'[%v{n}, %b{n}]' for n in range(size))} store i32 %v, ptr %g"
    yield _kernel("k", f"{_MIXED} switch i64 %n, label %b0 [{cases}] {blocks} {phi}")


def chain_of_integers(size: int) -> Lines:
    yield FOR_AMDGPU
    for n in range(size):
        yield f"""define internal void @f{n}(i64 %address) noinline {{ %p = inttoptr i64 %address to ptr
          store i32 {n}, ptr %p %next = add i64 %address, 4 call void @f{n + 1}(i64 %next) ret void }}"""
    yield f"define internal void @f{size}(i64 %address) noinline {{ ret void }}"
    yield _kernel("k", "%address = ptrtoint ptr %g to i64 call void @f0(i64 %address)")
