; a call through a pointer cannot pass the base
; passes: pack-variables<space=local>
; llvm: 17-
; refuse: hook
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef
@callback = addrspace(1) global ptr @mark

define internal spir_func void @mark() {
  store i32 1, ptr addrspace(3) @cell
  ret void
}

define spir_kernel void @k() {
  %callee = load ptr, ptr addrspace(1) @callback
  call spir_func void %callee()
  ret void
}
