define ptr addrspace(1) @f(ptr addrspace(1) %a) gc "statepoint-example" {
entry:
  %d = getelementptr i8, ptr addrspace(1) %a, i64 8
  %v = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %d, i32 0
  %r = extractelement <2 x ptr addrspace(1)> %v, i32 0
  ret ptr addrspace(1) %a
}
