; HIP takes a struct by reference, Julia by value, and the optimizer may load a field as a number.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; llc: -O0 -mcpu=gfx90a
; asm-lacks: flat_(load|store)
; has: \{ ptr addrspace\(1\), i64 \} %given
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @by_reference(ptr addrspace(4) byref({ i64, ptr }) %given) {
  %field = getelementptr inbounds i8, ptr addrspace(4) %given, i64 8
  %p = load ptr, ptr addrspace(4) %field
  store i32 1, ptr %p
  ret void
}

define amdgpu_kernel void @by_value({ ptr, i64 } %given) {
  %p = extractvalue { ptr, i64 } %given, 0
  store i32 1, ptr %p
  ret void
}

define amdgpu_kernel void @as_a_number(ptr addrspace(4) byref({ ptr }) %given, i64 %offset) {
  %number = load i64, ptr addrspace(4) %given
  %first = inttoptr i64 %number to ptr
  store i32 1, ptr %first
  %sum = add i64 %number, %offset
  %later = inttoptr i64 %sum to ptr
  store i32 2, ptr %later
  ret void
}
