; Its pointers keep their bits, so other modules still read it right.
; passes: lower-generic-pointers<logical>
; llvm: 17-
; lacks: addrspacecast
target datalayout = "e-i64:64"
target triple = "air64-apple-macosx"

@a = addrspace(2) constant i32 1
@b = addrspace(2) constant i32 2
@t = addrspace(2) constant [2 x ptr] [ptr addrspacecast (ptr addrspace(2) @a to ptr), ptr addrspacecast (ptr addrspace(2) @b to ptr)]
define void @k(i64 %i, ptr addrspace(1) %out) {
  %at = getelementptr inbounds ptr, ptr addrspace(2) @t, i64 %i
  %p = load ptr, ptr addrspace(2) %at
  %x = load i32, ptr %p
  store i32 %x, ptr addrspace(1) %out
  ret void
}
