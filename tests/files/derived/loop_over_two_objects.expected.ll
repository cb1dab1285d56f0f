define double @sum(ptr addrspace(10) %a, ptr addrspace(10) %b, i32 %way, i1 %skips, i32 %step) {
entry:
  %skips.frozen = freeze i1 %skips
  %start.base = select i1 %skips.frozen, ptr addrspace(10) %b, ptr addrspace(10) %a
  %start.offset = select i1 %skips.frozen, i64 8, i64 0
  switch i32 %way, label %other [
    i32 0, label %loop
    i32 1, label %loop
  ]
other:
  br label %loop
loop:
  %at.base = phi ptr addrspace(10) [ %start.base, %entry ], [ %start.base, %entry ], [ %b, %other ], [ %at.base, %loop ]
  %at.offset = phi i64 [ %start.offset, %entry ], [ %start.offset, %entry ], [ 0, %other ], [ %next.offset, %loop ]
  %0 = addrspacecast ptr addrspace(10) %at.base to ptr addrspace(11)
  %at = getelementptr i8, ptr addrspace(11) %0, i64 %at.offset
  %value = load double, ptr addrspace(11) %at, align 8
  %1 = sext i32 %step to i64
  %2 = mul i64 %1, 8
  %next.offset = add i64 %at.offset, %2
  %is_last = fcmp oeq double %value, 0.000000e+00
  br i1 %is_last, label %done, label %loop
done:
  ret double %value
}
