define ptr addrspace(1) @f(ptr %l, ptr addrspace(1) %a) gc "statepoint-example" {
entry:
  %r = atomicrmw xchg ptr %l, ptr addrspace(1) %a seq_cst, align 8
  ret ptr addrspace(1) %r
}
