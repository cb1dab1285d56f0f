; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: may wrap around
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @take(ptr addrspace(3))
define spir_func void @f(ptr addrspace(3) %p, i64 %count) {
  %packed = getelementptr i8, ptr addrspace(3) %p, i64 %count
  %is_below = icmp ult ptr addrspace(3) %packed, %p
  call spir_func void @take(ptr addrspace(3) %packed)
  ret void
}
