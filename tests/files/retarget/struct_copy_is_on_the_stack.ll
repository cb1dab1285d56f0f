; The callee may now read this function's stack.
; passes: retarget<triple=spir64>
; llvm: 15-
; lacks: tail call
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(4) byref([4 x i32]) align 4 %p) {
  %g = addrspacecast ptr addrspace(4) %p to ptr
  tail call void @rd(ptr %g)
  ret void
}
declare void @rd(ptr noundef)
