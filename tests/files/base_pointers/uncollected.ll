; passes: lower-base-pointers<spaces=2>
; llvm: 15-
; refuse: %a in @f is not a pointer in a collected address space
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
define ptr addrspace(1) @f(ptr addrspace(1) %a) {
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %a)
  ret ptr addrspace(1) %base
}
