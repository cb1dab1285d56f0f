; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(i32 noundef %index, <2 x ptr addrspace(1)> %a, <2 x ptr addrspace(1)> %b) gc "statepoint-example" {
entry:
  %d = getelementptr i8, <2 x ptr addrspace(1)> %b, i64 8
  %r = shufflevector <2 x ptr addrspace(1)> %a, <2 x ptr addrspace(1)> %d, <2 x i32> <i32 2, i32 2>
  %lane = extractelement <2 x ptr addrspace(1)> %r, i32 %index
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %lane)
  ret ptr addrspace(1) %base
}
