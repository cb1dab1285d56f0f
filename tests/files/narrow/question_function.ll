; passes: narrow-addrspaces
; llvm: 15-
; has: call i1 @llvm.amdgcn.is.private
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
define void @f() { ret void }
define amdgpu_kernel void @k(ptr addrspace(1) %o) {
  %r = call i1 @llvm.amdgcn.is.private(ptr @f)
  store i1 %r, ptr addrspace(1) %o
  ret void
}
declare i1 @llvm.amdgcn.is.private(ptr)
