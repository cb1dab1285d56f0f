; passes: remove-julia-addrspaces
; llvm: 15-
; refuse: a storage class of Vulkan
target triple = "spirv64-unknown-vulkan"
@counter = internal addrspace(10) global i32 0
@scale = external addrspace(12) global i32
