; AMDGPU's new triples keep allocas in 5 too
; passes: remove-addrspaces
; llvm: 23-
; refuse: alloca
target datalayout = "A5"
target triple = "amdgpu9.00-amd-amdhsa"
define void @f() {
  %a = alloca i32, addrspace(5)
  store i32 0, ptr addrspace(5) %a
  ret void
}
