; passes: remap-addrspaces<7=6>
; llvm: 15-
; refuse: special memory
target triple = "nvptx64-nvidia-cuda"
declare void @f(ptr addrspace(7))
