; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %r = phi ptr addrspace(1) [ %a, %entry ], [ %n, %loop ]
  %n = select i1 %c, ptr addrspace(1) %r, ptr addrspace(1) %b
  br i1 %c, label %loop, label %out
out:
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %r)
  ret ptr addrspace(1) %base
}
