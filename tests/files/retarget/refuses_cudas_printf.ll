; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: on the old target alone
target datalayout = "e-i64:64"
target triple = "nvptx64"
declare i32 @vprintf(ptr, ptr)
@user = addrspace(0) global ptr @vprintf
