; what: address 0 of AMDGPU's space 3 is the first local array
; passes: propagate-julia-addrspaces<spaces=3-3>
; llvm: 15-
; has: store i8 0, ptr addrspace\(3\) null
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  store i8 0, ptr addrspace(3) null
  ret void
}
