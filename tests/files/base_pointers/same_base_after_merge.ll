; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c, i1 %e) gc "statepoint-example" {
entry:
  %d = getelementptr i8, ptr addrspace(1) %a, i64 8
  %m = select i1 %c, ptr addrspace(1) %d, ptr addrspace(1) %b
  %x = getelementptr i8, ptr addrspace(1) %m, i64 8
  %y = getelementptr i8, ptr addrspace(1) %m, i64 16
  %r = select i1 %e, ptr addrspace(1) %x, ptr addrspace(1) %y
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %r)
  ret ptr addrspace(1) %base
}
