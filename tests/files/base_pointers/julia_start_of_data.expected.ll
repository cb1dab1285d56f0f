declare ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10), ptr)
declare void @use(ptr addrspace(13), ptr addrspace(13), i64)
define void @f(ptr addrspace(10) %memory, ptr %data, ptr addrspace(10) %array, i1 %c) {
  %owned = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %memory, ptr %data)
  %loaded = load ptr addrspace(13), ptr addrspace(10) %array, align 8
  %element = getelementptr i64, ptr addrspace(13) %loaded, i64 2
  %c.frozen = freeze i1 %c
  %either.base = select i1 %c.frozen, ptr addrspace(13) %owned, ptr addrspace(13) %loaded
  %either.offset = select i1 %c.frozen, i64 0, i64 16
  %either = select i1 %c.frozen, ptr addrspace(13) %owned, ptr addrspace(13) %element
  %1 = bitcast ptr addrspace(13) %either.base to ptr addrspace(13)
  call void @use(ptr addrspace(13) %either.base, ptr addrspace(13) %1, i64 %either.offset)
  ret void
}
