declare void @grow(ptr addrspace(10))
declare void @barrier() #0
define i64 @reloaded_after_growing(ptr addrspace(10) %array, ptr addrspace(11) %field, i1 %c) {
entry:
  %header = addrspacecast ptr addrspace(10) %array to ptr addrspace(11)
  %old = load ptr addrspace(13), ptr addrspace(11) %header, align 8
  store i64 1, ptr addrspace(13) %old, align 4
  store i64 2, ptr addrspace(11) %field, align 4, !tbaa !0
  call void @barrier()
  br i1 %c, label %grow, label %join
grow:
  call void @grow(ptr addrspace(10) %array)
  %new = load ptr addrspace(13), ptr addrspace(11) %header, align 8
  br label %join
join:
  %0 = addrspacecast ptr addrspace(10) %array to ptr addrspace(11)
  %data = load ptr addrspace(13), ptr addrspace(11) %0, align 8
  %value = load i64, ptr addrspace(13) %data, align 4
  ret i64 %value
}
define i64 @matrices(ptr addrspace(10) %a, ptr addrspace(10) %b, i1 noundef %c) {
  %first = load ptr addrspace(13), ptr addrspace(10) %a, align 8, !invariant.load !3
  %second = load ptr addrspace(13), ptr addrspace(10) %b, align 8, !invariant.load !3
  call void @grow(ptr addrspace(10) null)
  %data.base = select i1 %c, ptr addrspace(10) %a, ptr addrspace(10) %b
  %1 = addrspacecast ptr addrspace(10) %data.base to ptr addrspace(11)
  %data = load ptr addrspace(13), ptr addrspace(11) %1, align 8
  %value = load i64, ptr addrspace(13) %data, align 4
  ret i64 %value
}
define i64 @one_load(ptr addrspace(10) %array, i1 noundef %c) {
  %data = load ptr addrspace(13), ptr addrspace(10) %array, align 8
  call void @grow(ptr addrspace(10) %array)
  %either.offset = select i1 %c, i64 0, i64 8
  %either = getelementptr i8, ptr addrspace(13) %data, i64 %either.offset
  %value = load i64, ptr addrspace(13) %either, align 4
  ret i64 %value
}
attributes #0 = { inaccessiblememonly }
!0 = !{!1, !1, i64 0}
!1 = !{!"jtbaa_mutab", !2, i64 0}
!2 = !{!"jtbaa"}
!3 = !{}
