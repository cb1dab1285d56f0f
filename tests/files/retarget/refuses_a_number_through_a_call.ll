; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: carries a number in a pointer
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define internal spir_func i64 @unpack(ptr addrspace(3) %packed) {
  %number = ptrtoint ptr addrspace(3) %packed to i64
  ret i64 %number
}
define spir_func i64 @f(i64 %slot) {
  %packed = inttoptr i64 %slot to ptr addrspace(3)
  %number = call spir_func i64 @unpack(ptr addrspace(3) %packed)
  ret i64 %number
}
