; what: only addresses change; a null pointer may serve two spaces; a cycle of casts in dead code ends
; passes: propagate-julia-addrspaces<spaces=1-2>
; llvm: 15-
target triple = "x86_64-unknown-linux-gnu"
@g = global [4 x i64] zeroinitializer
declare void @use(ptr addrspace(1))
define ptr addrspace(1) @f(ptr %p, ptr addrspace(3) %q, ptr %out, i1 %c) {
  %a = addrspacecast ptr %p to ptr addrspace(1)
  %b = getelementptr inbounds i64, ptr addrspace(1) %a, i64 1
  store ptr addrspace(1) %b, ptr addrspace(1) %b
  call void @use(ptr addrspace(1) %b)
  %none = select i1 %c, ptr addrspace(2) null, ptr addrspace(2) poison
  %x = addrspacecast ptr addrspace(3) %q to ptr addrspace(2)
  %y = addrspacecast ptr %p to ptr addrspace(2)
  %shared = select i1 %c, ptr addrspace(2) %x, ptr addrspace(2) %none
  %generic = select i1 %c, ptr addrspace(2) %y, ptr addrspace(2) %none
  store i8 1, ptr addrspace(2) %shared
  store i8 2, ptr addrspace(2) %generic
  store i8 3, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) addrspacecast (ptr @g to ptr addrspace(1)), i64 64)
  ret ptr addrspace(1) %b
dead:
  %one = addrspacecast ptr addrspace(2) %other to ptr addrspace(1)
  %other = addrspacecast ptr addrspace(1) %one to ptr addrspace(2)
  store i8 4, ptr addrspace(1) %one
  unreachable
}
