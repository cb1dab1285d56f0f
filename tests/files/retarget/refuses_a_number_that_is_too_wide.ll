; passes: retarget<triple=spir>
; llvm: 15-
; refuse: carries a number in a pointer
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_func ptr addrspace(1) @f(i64 %count) {
  %packed = inttoptr i64 %count to ptr addrspace(1)
  ret ptr addrspace(1) %packed
}
