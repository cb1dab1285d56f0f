; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(ptr %l, ptr addrspace(1) %a) gc "statepoint-example" {
entry:
  %r = atomicrmw xchg ptr %l, ptr addrspace(1) %a seq_cst
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %r)
  ret ptr addrspace(1) %base
}
