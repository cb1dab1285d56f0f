define ptr addrspace(1) @f(i32 noundef %index, ptr addrspace(1) %a, <vscale x 2 x i64> %i) gc "statepoint-example" {
entry:
  %r = getelementptr i8, ptr addrspace(1) %a, <vscale x 2 x i64> %i
  %lane = extractelement <vscale x 2 x ptr addrspace(1)> %r, i32 %index
  ret ptr addrspace(1) %a
}
