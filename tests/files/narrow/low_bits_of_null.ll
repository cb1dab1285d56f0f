; The low bits of a null local pointer are 0 as a generic address, and all ones in its own space.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; refuse: is turned into a number
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [4 x i32] undef, align 16
define amdgpu_kernel void @k(ptr addrspace(1) %out, i1 %c) {
  %q = select i1 %c, ptr addrspace(3) @tile, ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
  %p = addrspacecast ptr addrspace(3) %q to ptr
  %n = ptrtoint ptr %p to i64
  %low = and i64 %n, 15
  store i64 %low, ptr addrspace(1) %out
  ret void
}
