; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(i32 noundef %index, <2 x i64> %i) gc "statepoint-example" {
entry:
  %r = inttoptr <2 x i64> %i to <2 x ptr addrspace(1)>
  %lane = extractelement <2 x ptr addrspace(1)> %r, i32 %index
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %lane)
  ret ptr addrspace(1) %base
}
