; passes: lower-base-pointers
; llvm: 20-
; refuse: may pass on lanes
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
define ptr addrspace(1) @f(ptr addrspace(1) %a, <2 x ptr addrspace(1)> %v, <2 x i1> %m) {
  %d = getelementptr i8, ptr addrspace(1) %a, i64 8
  %x = call ptr addrspace(1) @llvm.experimental.vector.extract.last.active(<2 x ptr addrspace(1)> %v, <2 x i1> %m, ptr addrspace(1) %d)
  %b = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %x)
  ret ptr addrspace(1) %b
}
