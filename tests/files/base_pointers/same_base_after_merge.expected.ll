define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c, i1 %e) gc "statepoint-example" {
entry:
  %d = getelementptr i8, ptr addrspace(1) %a, i64 8
  %c.frozen = freeze i1 %c
  %m.base = select i1 %c.frozen, ptr addrspace(1) %a, ptr addrspace(1) %b, !is_base_value !0
  %m = select i1 %c.frozen, ptr addrspace(1) %d, ptr addrspace(1) %b
  %x = getelementptr i8, ptr addrspace(1) %m, i64 8
  %y = getelementptr i8, ptr addrspace(1) %m, i64 16
  %r = select i1 %e, ptr addrspace(1) %x, ptr addrspace(1) %y
  ret ptr addrspace(1) %m.base
}
!0 = !{}
