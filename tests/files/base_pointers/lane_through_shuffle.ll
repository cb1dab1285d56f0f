; what: a lane is followed back through a shuffle and an offset, with no twin
; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b, <2 x ptr addrspace(1)> %other) {
  %first = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %a, i32 0
  %both = insertelement <2 x ptr addrspace(1)> %first, ptr addrspace(1) %b, i32 1
  %inside = getelementptr i8, <2 x ptr addrspace(1)> %both, i64 8
  %mixed = shufflevector <2 x ptr addrspace(1)> %other, <2 x ptr addrspace(1)> %inside, <2 x i32> <i32 3, i32 1>
  %lane = extractelement <2 x ptr addrspace(1)> %mixed, i32 0
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %lane)
  ret ptr addrspace(1) %base
}
