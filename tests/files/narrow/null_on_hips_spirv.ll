; Local memory's null is AMDGPU's there, and not address 0.
; passes: narrow-addrspaces
; llvm: 15-
; has: icmp eq ptr addrspace\(3\) %p, addrspacecast \(ptr addrspace\(4\) null
target datalayout = "e-i64:64-G1-P4-A0"
target triple = "spirv64-amd-amdhsa"
@tile = internal addrspace(3) global i32 undef
define i1 @f(i1 %c) addrspace(4) {
  %p = select i1 %c, ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4)), ptr addrspace(4) null
  %is_null = icmp eq ptr addrspace(4) %p, null
  ret i1 %is_null
}
