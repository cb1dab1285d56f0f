define double @f({} addrspace(10)* %a, [2 x i64] addrspace(10)* %b, i32 %way) {
entry:
  %first = addrspacecast {} addrspace(10)* %a to double addrspace(13)* addrspace(11)*
  %0 = bitcast [2 x i64] addrspace(10)* %b to {} addrspace(10)*
  switch i32 %way, label %other [
    i32 0, label %join
    i32 1, label %join
  ]
other:
  br label %join
join:
  %header.base = phi {} addrspace(10)* [ %0, %entry ], [ %0, %entry ], [ %a, %other ]
  %header = addrspacecast {} addrspace(10)* %header.base to double addrspace(13)* addrspace(11)*
  %data = load double addrspace(13)*, double addrspace(13)* addrspace(11)* %header, align 8
  %of_first = load double addrspace(13)*, double addrspace(13)* addrspace(11)* %first, align 8
  %is_zero = icmp eq i32 %way, 0
  %is_zero.frozen = freeze i1 %is_zero
  %either.base = select i1 %is_zero.frozen, {} addrspace(10)* %header.base, {} addrspace(10)* %a
  %either.offset = select i1 %is_zero.frozen, i64 0, i64 24
  %1 = addrspacecast {} addrspace(10)* %either.base to double addrspace(13)* addrspace(11)*
  %2 = load double addrspace(13)*, double addrspace(13)* addrspace(11)* %1, align 8
  %3 = bitcast double addrspace(13)* %2 to i8 addrspace(13)*
  %4 = getelementptr i8, i8 addrspace(13)* %3, i64 %either.offset
  %either = bitcast i8 addrspace(13)* %4 to double addrspace(13)*
  %value = load double, double addrspace(13)* %either, align 8
  ret double %value
}
