; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(i32 noundef %index, ptr addrspace(1) %a, <vscale x 2 x i64> %i) gc "statepoint-example" {
entry:
  %r = getelementptr i8, ptr addrspace(1) %a, <vscale x 2 x i64> %i
  %lane = extractelement <vscale x 2 x ptr addrspace(1)> %r, i32 %index
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %lane)
  ret ptr addrspace(1) %base
}
