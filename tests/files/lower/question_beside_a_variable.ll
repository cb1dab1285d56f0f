; A question about a space is answered here, so no other code can see the variable.
; passes: lower-generic-pointers
; llvm: 15-
; lacks: addrspace\(4\)|call .*__to_local
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@slot = addrspace(1) global ptr addrspace(4) null
declare spir_func ptr addrspace(3) @__to_local(ptr addrspace(4))
define spir_kernel void @k(ptr addrspace(3) %tile) {
  %generic = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  store volatile ptr addrspace(4) %generic, ptr addrspace(1) @slot
  %again = load volatile ptr addrspace(4), ptr addrspace(1) @slot
  %local = call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %again)
  store i32 0, ptr addrspace(3) %local
  ret void
}
