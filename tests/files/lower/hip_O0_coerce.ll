; passes: lower-generic-pointers<logical>
; llvm: 15-
; has: store i32 1, ptr addrspace\(1\)
; lacks: inttoptr
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %g) {
  %s = alloca ptr, addrspace(5)
  %c = addrspacecast ptr addrspace(5) %s to ptr
  store ptr addrspace(1) %g, ptr %c
  %p = load ptr, ptr %c
  store i32 1, ptr %p
  ret void
}
