; what: a cast through space 0 would lose the state
; passes: move-params<from=200;to=0>
; llvm: 22-
; refuse: cannot cast a pointer between
target datalayout = "pe200:128:128:128:64"
define i8 @f(ptr addrspace(200) %p) { %v = load i8, ptr addrspace(200) %p
 ret i8 %v }
