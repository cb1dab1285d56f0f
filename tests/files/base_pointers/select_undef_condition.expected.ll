define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b) gc "statepoint-example" {
entry:
  %d = getelementptr i8, ptr addrspace(1) %a, i64 8
  %0 = freeze i1 undef
  %r.base = select i1 %0, ptr addrspace(1) %a, ptr addrspace(1) %b, !is_base_value !0
  %r = select i1 %0, ptr addrspace(1) %d, ptr addrspace(1) %b
  ret ptr addrspace(1) %r.base
}
!0 = !{}
