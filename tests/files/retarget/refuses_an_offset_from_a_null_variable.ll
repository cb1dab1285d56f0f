; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: carries a number in a pointer
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @take(ptr addrspace(3))
define spir_func void @f(i64 %count) {
  %slot = alloca ptr addrspace(3)
  store ptr addrspace(3) null, ptr %slot
  %none = load ptr addrspace(3), ptr %slot
  %packed = getelementptr inbounds i8, ptr addrspace(3) %none, i64 %count
  call spir_func void @take(ptr addrspace(3) %packed)
  ret void
}
