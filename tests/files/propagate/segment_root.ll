; what: the cast drops the segment, so the access must not go through it
; passes: propagate-julia-addrspaces
; llvm: 15-
; has: store i8 0, ptr addrspace\(11\)
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr addrspace(257) %offset) {
  %p = addrspacecast ptr addrspace(257) %offset to ptr addrspace(11)
  store i8 0, ptr addrspace(11) %p
  ret void
}
