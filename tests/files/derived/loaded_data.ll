; what: Julia 1.10's data is loaded again where nothing can have moved it, and not at all if it comes from one load
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
declare void @grow(ptr addrspace(10))
declare void @barrier() inaccessiblememonly

define i64 @reloaded_after_growing(ptr addrspace(10) %array, ptr addrspace(11) %field, i1 %c) {
entry:
  %header = addrspacecast ptr addrspace(10) %array to ptr addrspace(11)
  %old = load ptr addrspace(13), ptr addrspace(11) %header
  store i64 1, ptr addrspace(13) %old
  store i64 2, ptr addrspace(11) %field, !tbaa !0
  call void @barrier()
  br i1 %c, label %grow, label %join
grow:
  call void @grow(ptr addrspace(10) %array)
  %new = load ptr addrspace(13), ptr addrspace(11) %header
  br label %join
join:
  %data = phi ptr addrspace(13) [ %old, %entry ], [ %new, %grow ]
  %value = load i64, ptr addrspace(13) %data
  ret i64 %value
}

define i64 @matrices(ptr addrspace(10) %a, ptr addrspace(10) %b, i1 noundef %c) {
  %first = load ptr addrspace(13), ptr addrspace(10) %a, !invariant.load !{}
  %second = load ptr addrspace(13), ptr addrspace(10) %b, !invariant.load !{}
  call void @grow(ptr addrspace(10) null)
  %data = select i1 %c, ptr addrspace(13) %first, ptr addrspace(13) %second
  %value = load i64, ptr addrspace(13) %data
  ret i64 %value
}

define i64 @one_load(ptr addrspace(10) %array, i1 noundef %c) {
  %data = load ptr addrspace(13), ptr addrspace(10) %array
  call void @grow(ptr addrspace(10) %array)
  %second = getelementptr i64, ptr addrspace(13) %data, i64 1
  %either = select i1 %c, ptr addrspace(13) %data, ptr addrspace(13) %second
  %value = load i64, ptr addrspace(13) %either
  ret i64 %value
}

!0 = !{!1, !1, i64 0}
!1 = !{!"jtbaa_mutab", !2, i64 0}
!2 = !{!"jtbaa"}
