; The callee now makes the cast, for which older processors read the start of local memory.
; passes: narrow-addrspaces
; llvm: 15-
; has: @keep\(ptr addrspace\(1\) %o, ptr addrspace\(3\) %p\)
; lacks: amdgpu-no-
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
@s = addrspace(3) global i32 poison
define internal void @keep(ptr addrspace(1) %o, ptr %p) noinline "amdgpu-no-implicitarg-ptr" "amdgpu-no-queue-ptr" {
  store ptr %p, ptr addrspace(1) %o
  ret void
}
define amdgpu_kernel void @k(ptr addrspace(1) %o) {
  call void @keep(ptr addrspace(1) %o, ptr addrspacecast (ptr addrspace(3) @s to ptr))
  ret void
}
