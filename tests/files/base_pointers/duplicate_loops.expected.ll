declare void @use(ptr addrspace(1), ptr addrspace(1))
define void @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
entry:
  br label %loop
loop:
  %p.base = phi ptr addrspace(1) [ %a, %entry ], [ %p.next.base, %loop ], !is_base_value !0
  %p = phi ptr addrspace(1) [ %a, %entry ], [ %p.next, %loop ]
  %q = phi ptr addrspace(1) [ %q.next, %loop ], [ %a, %entry ]
  %p.step = getelementptr i8, ptr addrspace(1) %p, i64 8
  %q.step = getelementptr i8, ptr addrspace(1) %q, i64 16
  %c.frozen = freeze i1 %c
  %p.next.base = select i1 %c.frozen, ptr addrspace(1) %p.base, ptr addrspace(1) %b, !is_base_value !0
  %p.next = select i1 %c.frozen, ptr addrspace(1) %p.step, ptr addrspace(1) %b
  %q.next = select i1 %c.frozen, ptr addrspace(1) %q.step, ptr addrspace(1) %b
  call void @use(ptr addrspace(1) %p.base, ptr addrspace(1) %p.base)
  br label %loop
}
!0 = !{}
