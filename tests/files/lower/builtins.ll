; passes: lower-generic-pointers
; llvm: 15-
; has: call spir_func i32 @_Z16atomic_fetch_addPU3AS3VU7_Atomicii\(ptr addrspace\(3\)
; has: call spir_func i32 @_Z16atomic_fetch_addPU3AS1VU7_Atomicii\(ptr addrspace\(1\)
; has: call spir_func float @_Z5fractfPf\(
; lacks: AS4|addrspace\(4\)|atomic_fetch_addPV
; lacks: (?s)call spir_func void @_Z7barrierj.*call spir_func void @_Z7barrierj
target triple = "spir64"

target datalayout = "e-i64:64-G1"

declare spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4), i32) convergent
declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4)) convergent
declare spir_func void @_Z7barrierj(i32) convergent

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %slot = alloca i32
  %own = addrspacecast ptr %slot to ptr addrspace(4)
  %any = select i1 %c, ptr addrspace(4) %p, ptr addrspace(4) %own
  %old = call spir_func i32 @_Z16atomic_fetch_addPU3AS4VU7_Atomicii(ptr addrspace(4) %any, i32 1)
  call spir_func void @_Z7barrierj(i32 1)
  %part = call spir_func float @_Z5fractfPU3AS4f(float 1.5, ptr addrspace(4) %any)
  ret void
}
