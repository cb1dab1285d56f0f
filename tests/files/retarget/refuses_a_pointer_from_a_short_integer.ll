; It would no longer hold an address.
; passes: retarget<triple=spir64>
; llvm: 15-
; refuse: %p in @f relies on the bits
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
define ptr addrspace(3) @f(i32 %n) {
  %p = inttoptr i32 %n to ptr addrspace(3)
  ret ptr addrspace(3) %p
}
