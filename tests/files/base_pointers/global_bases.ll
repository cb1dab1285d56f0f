; passes: lower-base-pointers<global-bases;through-casts>
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
@g = addrspace(1) global [4 x i64] zeroinitializer
define ptr addrspace(1) @f(ptr addrspace(1) %a, i1 noundef %c) {
  %plain = addrspacecast ptr addrspace(1) %a to ptr
  %moved = getelementptr i8, ptr %plain, i64 8
  %back = addrspacecast ptr %moved to ptr addrspace(1)
  %r = select i1 %c, ptr addrspace(1) %back, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 8)
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %r)
  ret ptr addrspace(1) %base
}
