define ptr addrspace(1) @f(ptr addrspace(1) %a) gc "statepoint-example" {
entry:
  %d = getelementptr i8, ptr addrspace(1) %a, i64 8
  %s = insertvalue { ptr addrspace(1) } poison, ptr addrspace(1) %d, 0
  %r = extractvalue { ptr addrspace(1) } %s, 0
  ret ptr addrspace(1) %a
}
