define ptr addrspace(1) @f(ptr addrspace(1) %a, i1 %c) gc "statepoint-example" {
entry:
  %c.frozen = freeze i1 %c
  %s.base = select i1 %c.frozen, ptr addrspace(1) %a, ptr addrspace(1) null, !is_base_value !0
  %s = select i1 %c.frozen, ptr addrspace(1) %a, ptr addrspace(1) poison
  %r = freeze ptr addrspace(1) %s
  ret ptr addrspace(1) %s.base
}
!0 = !{}
