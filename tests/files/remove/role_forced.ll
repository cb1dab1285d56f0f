; passes: remove-addrspaces<force>
; llvm: 15-
; has: @tile = internal global
target triple = "nvptx64-nvidia-cuda"
@tile = internal addrspace(3) global [32 x i32] undef
