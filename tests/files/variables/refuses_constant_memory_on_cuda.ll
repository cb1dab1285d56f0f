; passes: pack-variables<space=constant>
; llvm: 15-
; refuse: a CUDA host cannot pass
target triple = "nvptx64-nvidia-cuda"
@table = internal addrspace(4) constant i32 1
