; Both take global memory now.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: declare void @_Z1fPU3AS4i\(ptr addrspace\(1\)
; has: define void @_Z1fPU3AS1i\(
target triple = "spir64"
declare spir_func void @_Z1fPU3AS2i(ptr addrspace(2))
define spir_func void @_Z1fPU3AS1i(ptr addrspace(1) %p) {
  call spir_func void @_Z1fPU3AS2i(ptr addrspace(2) null)
  ret void
}
