; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(i32 noundef %index, ptr %p) gc "statepoint-example" {
entry:
  %s = load { <2 x ptr addrspace(1)> }, ptr %p
  %r = extractvalue { <2 x ptr addrspace(1)> } %s, 0
  %lane = extractelement <2 x ptr addrspace(1)> %r, i32 %index
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %lane)
  ret ptr addrspace(1) %base
}
