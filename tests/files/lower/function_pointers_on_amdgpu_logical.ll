; passes: lower-generic-pointers<logical>
; llvm: 15-
; has: call void %\S+\(i64 
; has: define internal void @a\(i64 %p[^{]*\) #0 \{
; lacks: 16777215
target triple = "amdgcn-amd-amdhsa"

target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"

define internal void @a(ptr %p) {
  store i32 0, ptr %p
  ret void
}

define internal void @b(ptr %p) {
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(3) %tile, i1 %c) {
  %p = addrspacecast ptr addrspace(3) %tile to ptr
  %callee = select i1 %c, ptr @a, ptr @b
  call void %callee(ptr %p)
  ret void
}
