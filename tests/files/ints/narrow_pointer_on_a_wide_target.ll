; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; has: declare void @narrow\(ptr addrspace\(270\), ptr\)
; has: call void \(i64, \.\.\.\) @wide\(i64 %\w+, ptr addrspace\(270\) %\w+, i64 %\w+\)
target datalayout = "e-p270:32:32"
target triple = "x86_64-unknown-linux-gnu"
declare void @narrow(ptr addrspace(270), ptr)
declare void @wide(ptr, ...)
define internal void @both(ptr addrspace(270) %short, ptr %long) {
  call void @narrow(ptr addrspace(270) %short, ptr %long)
  call void (ptr, ...) @wide(ptr %long, ptr addrspace(270) %short, ptr %long)
  ret void
}
