; Julia roots every lane of a tracked phi, so one that a shuffle leaves undefined must hold null.
; passes: lower-base-pointers<julia>
; llvm: 17-
; has: insertelement <2 x ptr addrspace\(10\)> %moved.base, ptr addrspace\(10\) null, i\d+ 1
declare ptr addrspace(10) @llvm.experimental.gc.get.pointer.base.p10.p10(ptr addrspace(10))

define ptr addrspace(10) @f(<2 x ptr addrspace(10)> %pair, i32 noundef %index) {
  %fields = getelementptr i8, <2 x ptr addrspace(10)> %pair, i64 8
  %moved = shufflevector <2 x ptr addrspace(10)> %fields, <2 x ptr addrspace(10)> poison, <2 x i32> <i32 1, i32 poison>
  %lane = extractelement <2 x ptr addrspace(10)> %moved, i32 %index
  %base = call ptr addrspace(10) @llvm.experimental.gc.get.pointer.base.p10.p10(ptr addrspace(10) %lane)
  ret ptr addrspace(10) %base
}
