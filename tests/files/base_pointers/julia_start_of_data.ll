; what: Julia allows no cast to space 13, so a base there is the start of the data, from which the offset counts
; passes: lower-base-pointers<julia>
; llvm: 15-
declare ptr addrspace(13) @llvm.experimental.gc.get.pointer.base.p13.p13(ptr addrspace(13))
declare i64 @llvm.experimental.gc.get.pointer.offset.p13(ptr addrspace(13))
declare ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10), ptr)
declare void @use(ptr addrspace(13), ptr addrspace(13), i64)

define void @f(ptr addrspace(10) %memory, ptr %data, ptr addrspace(10) %array, i1 %c) {
  %owned = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %memory, ptr %data)
  %loaded = load ptr addrspace(13), ptr addrspace(10) %array
  %element = getelementptr i64, ptr addrspace(13) %loaded, i64 2
  %either = select i1 %c, ptr addrspace(13) %owned, ptr addrspace(13) %element
  %start = call ptr addrspace(13) @llvm.experimental.gc.get.pointer.base.p13.p13(ptr addrspace(13) %either)
  %again = call ptr addrspace(13) @llvm.experimental.gc.get.pointer.base.p13.p13(ptr addrspace(13) %start)
  %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p13(ptr addrspace(13) %either)
  call void @use(ptr addrspace(13) %start, ptr addrspace(13) %again, i64 %offset)
  ret void
}
