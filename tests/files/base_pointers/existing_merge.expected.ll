define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
entry:
  %inside = getelementptr i8, ptr addrspace(1) %a, i64 8
  br i1 %c, label %other, label %join
other:
  br label %join
dead:                                             ; No predecessors!
  %cycle = getelementptr i8, ptr addrspace(1) %cycle, i64 8
  br label %join
join:
  %derived = phi ptr addrspace(1) [ %inside, %entry ], [ %b, %other ], [ %cycle, %dead ]
  %object = phi ptr addrspace(1) [ %a, %entry ], [ %b, %other ], [ null, %dead ]
  ret ptr addrspace(1) %object
}
