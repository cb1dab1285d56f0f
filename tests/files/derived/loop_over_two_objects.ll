; what: repeated edges of a switch, and a select whose condition may be undef
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
define double @sum(ptr addrspace(10) %a, ptr addrspace(10) %b, i32 %way, i1 %skips, i32 %step) {
entry:
  %first = addrspacecast ptr addrspace(10) %a to ptr addrspace(11)
  %second = addrspacecast ptr addrspace(10) %b to ptr addrspace(11)
  %field = getelementptr inbounds { i64, double }, ptr addrspace(11) %second, i64 0, i32 1
  %start = select i1 %skips, ptr addrspace(11) %field, ptr addrspace(11) %first
  switch i32 %way, label %other [ i32 0, label %loop
                                  i32 1, label %loop ]
other:
  br label %loop
loop:
  %at = phi ptr addrspace(11) [ %start, %entry ], [ %start, %entry ], [ %second, %other ], [ %next, %loop ]
  %value = load double, ptr addrspace(11) %at
  %next = getelementptr inbounds double, ptr addrspace(11) %at, i32 %step
  %is_last = fcmp oeq double %value, 0.0
  br i1 %is_last, label %done, label %loop
done:
  ret double %value
}
