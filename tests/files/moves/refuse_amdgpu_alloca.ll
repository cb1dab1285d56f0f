; passes: move-allocas<from=5;to=0>
; llvm: 21-
; refuse: AMDGPU keeps allocas in space 5
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  %a = alloca i8, addrspace(5)
  ret void
}
