define ptr addrspace(1) @f(ptr %l) gc "statepoint-example" {
entry:
  %r = va_arg ptr %l, ptr addrspace(1)
  ret ptr addrspace(1) %r
}
