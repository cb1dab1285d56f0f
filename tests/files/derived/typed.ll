; what: typed pointers, with casts on repeated edges, and array data behind a merged header
; passes: split-derived-pointers<julia;complete>
; llvm: 15-15
define double @f({} addrspace(10)* %a, [2 x i64] addrspace(10)* %b, i32 %way) {
entry:
  %first = addrspacecast {} addrspace(10)* %a to double addrspace(13)* addrspace(11)*
  %second = addrspacecast [2 x i64] addrspace(10)* %b to double addrspace(13)* addrspace(11)*
  switch i32 %way, label %other [ i32 0, label %join
                                  i32 1, label %join ]
other:
  br label %join
join:
  %header = phi double addrspace(13)* addrspace(11)* [ %second, %entry ], [ %second, %entry ], [ %first, %other ]
  %data = load double addrspace(13)*, double addrspace(13)* addrspace(11)* %header
  %of_first = load double addrspace(13)*, double addrspace(13)* addrspace(11)* %first
  %element = getelementptr double, double addrspace(13)* %of_first, i64 3
  %is_zero = icmp eq i32 %way, 0
  %either = select i1 %is_zero, double addrspace(13)* %data, double addrspace(13)* %element
  %value = load double, double addrspace(13)* %either
  ret double %value
}
