; passes: lower-generic-pointers
; llvm: 15-
; refuse: space 11 is a second generic one
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_kernel void @k() {
  %own = alloca i32
  %generic = addrspacecast ptr %own to ptr addrspace(4)
  %other = addrspacecast ptr addrspace(4) %generic to ptr addrspace(11)
  store i32 1, ptr addrspace(11) %other
  ret void
}
