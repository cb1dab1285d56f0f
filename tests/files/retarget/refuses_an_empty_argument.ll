; x86-64 leaves out an empty class, and NVPTX passes it.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: no struct was split or left out
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare void @_Z4sort4Lessi(i32 noundef)
@user = addrspace(0) global ptr @_Z4sort4Lessi
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
