; NVPTX would leave the zeros out.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; refuse: has no initial value there
target triple = "spir64"
@tile = internal addrspace(3) global i32 0
