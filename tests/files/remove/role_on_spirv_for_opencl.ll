; passes: remove-julia-addrspaces
; llvm: 15-
; lacks: addrspace
target triple = "spirv64-unknown-unknown"
@counter = internal addrspace(10) global i32 0
@scale = external addrspace(12) global i32
