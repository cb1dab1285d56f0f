; passes: lower-generic-pointers
; llvm: 15-
; has: memcpy.p3.p3.i64\(ptr
; has: memcpy.p3.p1.i64\(ptr
; has: memcpy.p1.p3.i64\(ptr
; has: memcpy.p1.p1.i64\(ptr
; lacks: \.p[04]\.|addrspace\(4\)
target triple = "spir64"

target datalayout = "e-i64:64-G1"

declare void @llvm.memcpy.p4.p4.i64(ptr addrspace(4), ptr addrspace(4), i64, i1)

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %q = select i1 %c, ptr addrspace(4) %g, ptr addrspace(4) %l
  call void @llvm.memcpy.p4.p4.i64(ptr addrspace(4) %p, ptr addrspace(4) %q, i64 8, i1 false)
  ret void
}
