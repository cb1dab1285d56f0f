; passes: lower-base-pointers
; llvm: 15-
; refuse: in @f: it is an intrinsic that may pass on lanes
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
declare <2 x ptr addrspace(1)> @llvm.masked.load.v2p1.p0(ptr, i32, <2 x i1>, <2 x ptr addrspace(1)>)
define ptr addrspace(1) @fine(ptr addrspace(1) %a) {
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %a)
  ret ptr addrspace(1) %base
}
define ptr addrspace(1) @f(ptr %p, <2 x i1> %mask, <2 x ptr addrspace(1)> %a) {
  %derived = getelementptr i8, <2 x ptr addrspace(1)> %a, i64 8
  %mixed = call <2 x ptr addrspace(1)> @llvm.masked.load.v2p1.p0(ptr %p, i32 8, <2 x i1> %mask, <2 x ptr addrspace(1)> %derived)
  %r = extractelement <2 x ptr addrspace(1)> %mixed, i32 0
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %r)
  ret ptr addrspace(1) %base
}
