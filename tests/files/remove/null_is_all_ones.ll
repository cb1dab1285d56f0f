; `po` says that null is all ones, so a stored null would change its bits
; passes: remove-addrspaces
; llvm: 23-
; refuse: null
target datalayout = "e-po3:64:64"
@p = global ptr addrspace(3) null
define i1 @f(ptr addrspace(3) %p) {
  %c = icmp eq ptr addrspace(3) %p, null
  ret i1 %c
}
