; It would come back with the start of private memory in its upper half.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: %p in @k relies on the bits
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define internal spir_func i64 @back(ptr %p) noinline {
  %n = ptrtoint ptr %p to i64
  ret i64 %n
}
define spir_kernel void @k(ptr addrspace(1) %o) {
  %p = inttoptr i64 16 to ptr
  %n = call spir_func i64 @back(ptr %p)
  store i64 %n, ptr addrspace(1) %o
  ret void
}
