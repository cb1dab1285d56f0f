; passes: retarget<triple=spir64>
; llvm: 15-
; has: define internal spir_func void @__clang_ocl_kern_imp_fill\(.*\[2 x i32\]
target triple = "amdgcn-amd-amdhsa"

define protected amdgpu_kernel void @fill(ptr addrspace(1) %out) {
  call void @__clang_ocl_kern_imp_fill(ptr addrspace(1) %out, [2 x i32] [i32 1, i32 2])
  ret void
}

define protected void @__clang_ocl_kern_imp_fill(ptr addrspace(1) %out, [2 x i32] %shape) {
  store [2 x i32] %shape, ptr addrspace(1) %out
  ret void
}
