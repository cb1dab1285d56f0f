; Nothing defines another overload of these.
; passes: narrow-addrspaces<builtins>
; llvm: 15-
; has: half2_rtePU3AS1
; has: load_explicitPU3AS1
; lacks: (float|vloader)PU3AS1
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare void @_Z16atomic_add_floatPU3AS4f(ptr addrspace(4))
declare void @_Z7vloaderPU3AS4f(ptr addrspace(4))
declare void @_Z17vstorea_half2_rtePU3AS4Dh(ptr addrspace(4))
declare void @_Z20atomic_load_explicitPU3AS4VU7_Atomici(ptr addrspace(4))
define void @f(ptr addrspace(1) %global) {
  %p = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  call void @_Z16atomic_add_floatPU3AS4f(ptr addrspace(4) %p)
  call void @_Z7vloaderPU3AS4f(ptr addrspace(4) %p)
  call void @_Z17vstorea_half2_rtePU3AS4Dh(ptr addrspace(4) %p)
  call void @_Z20atomic_load_explicitPU3AS4VU7_Atomici(ptr addrspace(4) %p)
  ret void
}
