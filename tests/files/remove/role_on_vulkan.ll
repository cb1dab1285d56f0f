; Spaces 10 to 13 are storage classes there.
; passes: remove-julia-addrspaces
; llvm: 15-
; refuse: a storage class of Vulkan
target triple = "spirv-unknown-vulkan1.3-compute"
@counter = internal addrspace(10) global i32 0
@scale = external addrspace(12) global i32
