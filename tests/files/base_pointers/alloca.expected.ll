define ptr addrspace(1) @f() gc "statepoint-example" {
entry:
  %r = alloca i64, align 8, addrspace(1)
  ret ptr addrspace(1) %r
}
