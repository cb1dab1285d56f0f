; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(i32 noundef %index, ptr addrspace(1) %a) gc "statepoint-example" {
entry:
  %d = getelementptr i8, ptr addrspace(1) %a, i64 8
  %r = bitcast ptr addrspace(1) %d to <1 x ptr addrspace(1)>
  %lane = extractelement <1 x ptr addrspace(1)> %r, i32 %index
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %lane)
  ret ptr addrspace(1) %base
}
