; The callee may count on its width.
; passes: retarget<triple=spir64>
; llvm: 15-
; refuse: %slot in @f has a type whose size
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
declare void @fill(ptr addrspace(5))
define void @f() {
  %slot = alloca ptr addrspace(3), addrspace(5)
  call void @fill(ptr addrspace(5) %slot)
  ret void
}
