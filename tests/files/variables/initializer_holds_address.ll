; one block serves both kernels, and a new kernel writes the initializers, an address among them
; passes: pack-variables<space=global>
; llvm: 17-
; lacks: addrspace\(1\) global
; has: define spir_kernel void @__init_variables\(ptr addrspace\(1\)
; has: @advance\(ptr addrspace\(1\)[^,)]*\)
; has: @read\(ptr addrspace\(1\) %out, ptr addrspace\(1\)[^,)]*\)
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@values = internal addrspace(1) global [3 x i32] [i32 5, i32 6, i32 7], align 4
@cursor = internal addrspace(1) global ptr addrspace(1) @values, align 8

define spir_kernel void @advance() {
  %at = load ptr addrspace(1), ptr addrspace(1) @cursor
  %next = getelementptr i32, ptr addrspace(1) %at, i64 1
  store ptr addrspace(1) %next, ptr addrspace(1) @cursor
  ret void
}

define spir_kernel void @read(ptr addrspace(1) %out) {
  %at = load ptr addrspace(1), ptr addrspace(1) @cursor
  %value = load i32, ptr addrspace(1) %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}
