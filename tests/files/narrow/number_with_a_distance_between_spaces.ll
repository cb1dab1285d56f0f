; A relative pointer: local base + (global target - local base) is the global target.
; passes: narrow-addrspaces
; llvm: 17-
; has: store i32 1, ptr %p
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile) {
  %g = addrspacecast ptr addrspace(1) %out to ptr
  %l = addrspacecast ptr addrspace(3) %tile to ptr
  %target = ptrtoint ptr %g to i64
  %from = ptrtoint ptr %l to i64
  %distance = sub i64 %target, %from
  %base = ptrtoint ptr %l to i64
  %sum = add i64 %base, %distance
  %p = inttoptr i64 %sum to ptr
  store i32 1, ptr %p
  ret void
}
