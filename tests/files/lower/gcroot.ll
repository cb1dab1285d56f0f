; passes: lower-generic-pointers
; llvm: 15-
; refuse: has a collector
target datalayout = "e-i64:64"
target triple = "spir64"
define void @f(ptr addrspace(4) %p) gc "shadow-stack" { %a = alloca ptr addrspace(4)
call void @llvm.gcroot(ptr %a, ptr null)
store ptr addrspace(4) %p, ptr %a
ret void }
declare void @llvm.gcroot(ptr, ptr)
