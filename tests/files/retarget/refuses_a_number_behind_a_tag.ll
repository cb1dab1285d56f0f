; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: %back in @k carries a number
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i64 %number, ptr addrspace(3) %other) "generic-pointers-lowered"="spir64" {
  %carrier = inttoptr i64 %number to ptr addrspace(3)
  %bits = ptrtoint ptr addrspace(3) %carrier to i64
  %tagged = add i64 %bits, 5764607523034234880
  %untagged = sub i64 %tagged, 5764607523034234880
  %back = inttoptr i64 %untagged to ptr addrspace(3)
  %is_same = icmp eq ptr addrspace(3) %back, %other
  store i1 %is_same, ptr addrspace(1) %out
  ret void
}
