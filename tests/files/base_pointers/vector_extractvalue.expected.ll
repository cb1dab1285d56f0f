define ptr addrspace(1) @f(i32 noundef %index, ptr %p) gc "statepoint-example" {
entry:
  %s = load { <2 x ptr addrspace(1)> }, ptr %p, align 16
  %r = extractvalue { <2 x ptr addrspace(1)> } %s, 0
  %lane = extractelement <2 x ptr addrspace(1)> %r, i32 %index
  ret ptr addrspace(1) %lane
}
