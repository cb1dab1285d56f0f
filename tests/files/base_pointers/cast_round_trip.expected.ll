define ptr addrspace(1) @f(ptr addrspace(1) %a) {
  %inside = getelementptr i8, ptr addrspace(1) %a, i64 8
  %out = addrspacecast ptr addrspace(1) %inside to ptr
  %back = addrspacecast ptr %out to ptr addrspace(1)
  ret ptr addrspace(1) %a
}
