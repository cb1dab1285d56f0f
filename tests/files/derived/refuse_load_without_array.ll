; what: a load at the merge would crash on the way from the entry
; passes: split-derived-pointers<julia;fixed-arrays;complete>
; llvm: 15-
; refuse: there may be no array to load it from
declare void @use(ptr addrspace(13))

define void @f(ptr addrspace(10) %object, i1 %is_array) {
entry:
  br i1 %is_array, label %array, label %join
array:
  %data = load ptr addrspace(13), ptr addrspace(10) %object
  br label %join
join:
  %maybe = phi ptr addrspace(13) [ undef, %entry ], [ %data, %array ]
  call void @use(ptr addrspace(13) %maybe)
  ret void
}
