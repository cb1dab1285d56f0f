; SPIR-V's back end cannot compile a phi of what cmpxchg gives.
; passes: lower-generic-pointers
; llvm: 22-
; llc: -O0
; has: phi i32
; lacks: phi \{
target triple = "spirv64-unknown-unknown"

define spir_kernel void @swap(ptr addrspace(3) %tile, ptr addrspace(1) %buffer, i32 %size) {
  %fits = icmp ult i32 %size, 64
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %either = select i1 %fits, ptr addrspace(4) %local, ptr addrspace(4) %global
  %pair = cmpxchg ptr addrspace(4) %either, i32 7, i32 8 monotonic monotonic
  %old = extractvalue { i32, i1 } %pair, 0
  %is_swapped = extractvalue { i32, i1 } %pair, 1
  %result = select i1 %is_swapped, i32 0, i32 %old
  store i32 %result, ptr addrspace(1) %buffer
  ret void
}
