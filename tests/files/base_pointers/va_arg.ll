; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(ptr %l) gc "statepoint-example" {
entry:
  %r = va_arg ptr %l, ptr addrspace(1)
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %r)
  ret ptr addrspace(1) %base
}
