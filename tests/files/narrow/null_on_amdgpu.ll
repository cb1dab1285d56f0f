; The first local array is at address 0.
; passes: narrow-addrspaces<complete>
; llvm: 15-
; has: %q, addrspacecast \(ptr null to ptr addrspace\(3\)\)
; lacks: nonnull
; llc: -mcpu=gfx900
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
define internal i1 @is_null(ptr nonnull %p, ptr %q) {
  %same = icmp eq ptr %q, null
  ret i1 %same
}
define amdgpu_kernel void @k(ptr addrspace(3) %local) {
  %l = addrspacecast ptr addrspace(3) %local to ptr
  %answer = call i1 @is_null(ptr nonnull %l, ptr %l)
  ret void
}
