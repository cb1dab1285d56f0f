; Where the layout says that null is all ones, it does not become the number 0.
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 23-
; has: ptrtoint ptr addrspace\(3\) null to i64
; has: icmp eq i64 %q, 0
target datalayout = "e-po3:64:64"
define i1 @f(ptr addrspace(3) %p, ptr %q) {
  %first = icmp eq ptr addrspace(3) %p, null
  %second = icmp eq ptr %q, null
  %both = and i1 %first, %second
  ret i1 %both
}
