; The list would get pointers of 4 bytes, where its readers expect generic ones of 8.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 21-
; refuse: relies on the bits of a pointer
target triple = "spir64"

define spir_func void @fill(ptr addrspace(1) %list, ptr addrspace(3) %tile) {
  call void @llvm.experimental.memset.pattern(ptr addrspace(1) %list, ptr addrspace(3) %tile, i64 4, i1 false)
  ret void
}
