; No program may read a part of a pointer as an `int`.
; passes: lower-generic-pointers
; llvm: 15-
; lacks: addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @elsewhere(i32)

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %box = alloca ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %global, ptr addrspace(4) %local
  store volatile ptr addrspace(4) %p, ptr %box
  %number = ptrtoint ptr addrspace(4) %p to i64
  %second = getelementptr i32, ptr %box, i64 1
  %half = load i32, ptr %second, !tbaa !0
  call spir_func void @elsewhere(i32 %half)
  ret void
}
!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"Simple C/C++ TBAA"}
