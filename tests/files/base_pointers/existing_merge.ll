; what: a phi of bases serves as the twin, whatever dead code adds
; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
entry:
  %inside = getelementptr i8, ptr addrspace(1) %a, i64 8
  br i1 %c, label %other, label %join
other:
  br label %join
dead:
  %cycle = getelementptr i8, ptr addrspace(1) %cycle, i64 8
  br label %join
join:
  %derived = phi ptr addrspace(1) [ %inside, %entry ], [ %b, %other ], [ %cycle, %dead ]
  %object = phi ptr addrspace(1) [ %a, %entry ], [ %b, %other ], [ null, %dead ]
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %derived)
  ret ptr addrspace(1) %base
}
