; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: carries a number in a pointer
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_func i1 @f(i64 %count) {
  %slot = alloca ptr
  %packed = inttoptr i64 %count to ptr
  store ptr %packed, ptr %slot
  %again = load ptr, ptr %slot
  %is_null = icmp eq ptr %again, null
  ret i1 %is_null
}
