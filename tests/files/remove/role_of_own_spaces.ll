; Julia's spaces and a front end's own have no role to lose, and a space that is not in use does not count.
; passes: remap-addrspaces<10=0;500=3;4=0>
; llvm: 15-
; has: @f\(ptr, ptr addrspace\(3\)\)
target triple = "nvptx64-nvidia-cuda"
declare void @f(ptr addrspace(10), ptr addrspace(500))
