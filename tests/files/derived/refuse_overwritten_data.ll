; passes: split-derived-pointers<julia;complete>
; llvm: 15-
; refuse: %data in @f merges array data that may have moved since it was loaded
define i64 @f(ptr addrspace(10) %a, ptr addrspace(10) %b, i1 noundef %c) {
  %first = load ptr addrspace(13), ptr addrspace(10) %a
  %second = load ptr addrspace(13), ptr addrspace(10) %b
  store ptr addrspace(13) %second, ptr addrspace(10) %a, !tbaa !0
  %data = select i1 %c, ptr addrspace(13) %first, ptr addrspace(13) %second
  %value = load i64, ptr addrspace(13) %data
  ret i64 %value
}

!0 = !{!1, !1, i64 0}
!1 = !{!"jtbaa_arrayptr", !2, i64 0}
!2 = !{!"jtbaa"}
