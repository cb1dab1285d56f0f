; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: amdgcn
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @take(ptr addrspace(3))
define spir_func void @f(ptr addrspace(3) %p, i64 %size) {
  %address = ptrtoint ptr addrspace(3) %p to i64
  %more = add i64 %size, %address
  %mask = sub i64 0, %size
  %masked = and i64 %mask, %more
  %count = udiv i64 %masked, 48
  %rounded = mul i64 %count, 48
  %aligned = inttoptr i64 %rounded to ptr addrspace(3)
  call spir_func void @take(ptr addrspace(3) %aligned)
  ret void
}
