target triple = "x86_64-unknown-linux-gnu"
@g = global [4 x i64] zeroinitializer
declare void @use(ptr addrspace(1))
define ptr addrspace(1) @f(ptr %p, ptr addrspace(3) %q, ptr %out, i1 %c) {
  %a = addrspacecast ptr %p to ptr addrspace(1)
  %b.lifted = getelementptr inbounds i64, ptr %p, i64 1
  %b = getelementptr inbounds i64, ptr addrspace(1) %a, i64 1
  store ptr addrspace(1) %b, ptr %b.lifted, align 8
  call void @use(ptr addrspace(1) %b)
  %none.lifted = select i1 %c, ptr null, ptr poison
  %none.lifted1 = select i1 %c, ptr addrspace(3) null, ptr addrspace(3) poison
  %shared = select i1 %c, ptr addrspace(3) %q, ptr addrspace(3) %none.lifted1
  %generic = select i1 %c, ptr %p, ptr %none.lifted
  store i8 1, ptr addrspace(3) %shared, align 1
  store i8 2, ptr %generic, align 1
  store i8 3, ptr getelementptr (i8, ptr @g, i64 64), align 1
  ret ptr addrspace(1) %b
dead:                                             ; No predecessors!
  store i8 4, ptr poison, align 1
  unreachable
}
