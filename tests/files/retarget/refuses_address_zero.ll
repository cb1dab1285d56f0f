; That is an object on AMDGPU, and null on SPIR.
; passes: retarget<triple=spir64>
; llvm: 15-
; refuse: %first in @f uses address 0
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
define i32 @f() {
  %first = load i32, ptr addrspace(3) null
  ret i32 %first
}
