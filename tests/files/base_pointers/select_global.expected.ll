@g = addrspace(1) global [4 x i64] zeroinitializer
define ptr addrspace(1) @f(ptr addrspace(1) %a, i1 %c) gc "statepoint-example" {
entry:
  %c.frozen = freeze i1 %c
  %r.base = select i1 %c.frozen, ptr addrspace(1) %a, ptr addrspace(1) null, !is_base_value !0
  %r = select i1 %c.frozen, ptr addrspace(1) %a, ptr addrspace(1) @g
  ret ptr addrspace(1) %r.base
}
!0 = !{}
