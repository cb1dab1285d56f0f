define ptr addrspace(1) @f() gc "statepoint-example" {
entry:
  %p = alloca i64, align 8
  %r = addrspacecast ptr %p to ptr addrspace(1)
  ret ptr addrspace(1) %r
}
