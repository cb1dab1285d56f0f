; what: two cycles share one pair of twins, and one frozen condition
; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
declare void @use(ptr addrspace(1), ptr addrspace(1))
define void @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %a, %entry ], [ %p.next, %loop ]
  %q = phi ptr addrspace(1) [ %q.next, %loop ], [ %a, %entry ]
  %p.step = getelementptr i8, ptr addrspace(1) %p, i64 8
  %q.step = getelementptr i8, ptr addrspace(1) %q, i64 16
  %p.next = select i1 %c, ptr addrspace(1) %p.step, ptr addrspace(1) %b
  %q.next = select i1 %c, ptr addrspace(1) %q.step, ptr addrspace(1) %b
  %x = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %p)
  %y = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %q)
  call void @use(ptr addrspace(1) %x, ptr addrspace(1) %y)
  br label %loop
}
