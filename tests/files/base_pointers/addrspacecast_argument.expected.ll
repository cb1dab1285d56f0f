define ptr addrspace(1) @f(ptr %p) gc "statepoint-example" {
entry:
  %r = addrspacecast ptr %p to ptr addrspace(1)
  ret ptr addrspace(1) %r
}
