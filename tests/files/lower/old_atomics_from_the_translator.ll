; passes: lower-generic-pointers
; llvm: 15-
; has: call spir_func i32 @_Z10atomic_addPU3AS3Vii\(ptr addrspace\(3\)
; has: call spir_func i32 @_Z10atomic_addPU3AS1Vii\(ptr addrspace\(1\)
target triple = "spir64"
declare spir_func i32 @_Z10atomic_addPU3AS4Vii(ptr addrspace(4), i32)
define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %fits) {
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %counter = select i1 %fits, ptr addrspace(4) %local, ptr addrspace(4) %global
  %old = call spir_func i32 @_Z10atomic_addPU3AS4Vii(ptr addrspace(4) %counter, i32 1)
  ret void
}
