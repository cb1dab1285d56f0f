; what: cycles without a start, and a phi without inputs
; passes: split-derived-pointers<complete>
; llvm: 16-
; lacks: (phi|select i1 \S+,) ptr
define ptr addrspace(1) @f(ptr addrspace(1) %object, i1 %c) {
entry:
  %field = getelementptr i8, ptr addrspace(1) %object, i64 8
  br label %join
dead:
  %empty = phi ptr addrspace(1)
  %round = getelementptr i8, ptr addrspace(1) %again, i64 1
  %again = select i1 %c, ptr addrspace(1) %round, ptr addrspace(1) %empty
  %is_null = icmp eq ptr addrspace(1) %again, null
  br label %join
join:
  %either = phi ptr addrspace(1) [ %field, %entry ], [ %round, %dead ]
  ret ptr addrspace(1) %either
}
