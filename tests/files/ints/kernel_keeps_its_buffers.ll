; A runtime binds a buffer only to a pointer. Other functions pass the two alike.
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; has: @fill\(ptr addrspace\(1\) %out\)
; has: declare void @helper\(i64\)
target triple = "amdgcn-amd-amdhsa"
declare void @helper(ptr addrspace(1))
define amdgpu_kernel void @fill(ptr addrspace(1) %out) {
  call void @helper(ptr addrspace(1) %out)
  ret void
}
