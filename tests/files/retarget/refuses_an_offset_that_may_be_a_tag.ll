; The caller may keep a number in the upper half, and take it out of the result again.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: carries a number in a pointer
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_func ptr addrspace(3) @f(ptr addrspace(3) %p, i64 %tag) {
  %address = ptrtoint ptr addrspace(3) %p to i64
  %tagged = add i64 %address, %tag
  %result = inttoptr i64 %tagged to ptr addrspace(3)
  ret ptr addrspace(3) %result
}
