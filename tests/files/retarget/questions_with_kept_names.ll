; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1;keep-names>
; llvm: 17-
; has: call .*@__to_local
target triple = "spir64"
declare spir_func ptr addrspace(1) @__to_global(ptr addrspace(4))
declare spir_func ptr addrspace(3) @__to_local(ptr addrspace(4))
declare spir_func ptr @__to_private(ptr addrspace(4))
declare spir_func i32 @_Z9get_fencePU3AS4v(ptr addrspace(4))
define spir_kernel void @k(ptr addrspace(1) %out) {
  %p = load volatile ptr addrspace(4), ptr addrspace(1) %out
  %global = call spir_func ptr addrspace(1) @__to_global(ptr addrspace(4) %p)
  %local = call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %p)
  %private = call spir_func ptr @__to_private(ptr addrspace(4) %p)
  %fence = call spir_func i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %p)
  store i32 %fence, ptr addrspace(1) %global
  store i32 %fence, ptr addrspace(3) %local
  store i32 %fence, ptr %private
  ret void
}
