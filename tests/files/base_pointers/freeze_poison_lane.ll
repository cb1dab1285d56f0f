; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(ptr addrspace(1) %a, i1 %c) gc "statepoint-example" {
entry:
  %s = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) poison
  %r = freeze ptr addrspace(1) %s
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %r)
  ret ptr addrspace(1) %base
}
