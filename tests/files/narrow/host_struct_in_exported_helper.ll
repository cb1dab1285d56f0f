; The copy of an exported helper has known callers, so a second round follows the struct into it.
; passes: narrow-addrspaces
; llvm: 17-
; has: store float \S+ ptr addrspace\(1\)
; has: store float \S+ ptr addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

define linkonce_odr spir_func void @body(ptr addrspace(4) %this) {
  %buffer = load ptr addrspace(4), ptr addrspace(4) %this
  store float 1.0, ptr addrspace(4) %buffer
  ret void
}

define spir_kernel void @k(ptr byval({ ptr addrspace(4) }) %given) {
  %this = addrspacecast ptr %given to ptr addrspace(4)
  call spir_func void @body(ptr addrspace(4) %this)
  ret void
}
