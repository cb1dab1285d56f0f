; Below the first local array, 32 bits would wrap around.
; passes: narrow-addrspaces
; llvm: 15-
; has: icmp ult ptr %q
; has: ptrtoint ptr %q
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
@lds = addrspace(3) global [16 x i32] poison
define amdgpu_kernel void @k(ptr addrspace(1) %o, i64 %i) {
  %p = addrspacecast ptr addrspace(3) @lds to ptr
  %q = getelementptr i8, ptr %p, i64 -4
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %d = sub i64 %a, %b
  store i64 %d, ptr addrspace(1) %o
  %c = icmp ult ptr %q, %p
  %o2 = getelementptr i8, ptr addrspace(1) %o, i64 8
  store i1 %c, ptr addrspace(1) %o2
  ret void
}
