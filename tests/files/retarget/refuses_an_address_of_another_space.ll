; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: carries a number in a pointer
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @take(ptr addrspace(3))
define spir_func void @f(ptr addrspace(1) %p) {
  %address = ptrtoint ptr addrspace(1) %p to i64
  %packed = inttoptr i64 %address to ptr addrspace(3)
  call spir_func void @take(ptr addrspace(3) %packed)
  ret void
}
