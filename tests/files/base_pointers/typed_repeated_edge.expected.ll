define i64 addrspace(1)* @f([2 x i64] addrspace(1)* %a, i64 addrspace(1)* %b, i32 %way) {
entry:
  %second = getelementptr [2 x i64], [2 x i64] addrspace(1)* %a, i64 0, i64 1
  %0 = bitcast [2 x i64] addrspace(1)* %a to i64 addrspace(1)*
  switch i32 %way, label %other [
    i32 0, label %join
    i32 1, label %join
  ]
other:
  br label %join
join:
  %r.base = phi i64 addrspace(1)* [ %0, %entry ], [ %0, %entry ], [ %b, %other ], !is_base_value !0
  %r = phi i64 addrspace(1)* [ %second, %entry ], [ %second, %entry ], [ %b, %other ]
  ret i64 addrspace(1)* %r.base
}
!0 = !{}
