define ptr addrspace(1) @f(i32 noundef %index, <2 x ptr addrspace(1)> %a, <2 x ptr addrspace(1)> %b) gc "statepoint-example" {
entry:
  %d = getelementptr i8, <2 x ptr addrspace(1)> %b, i64 8
  %r.base = shufflevector <2 x ptr addrspace(1)> poison, <2 x ptr addrspace(1)> %b, <2 x i32> <i32 2, i32 2>, !is_base_value !0
  %r = shufflevector <2 x ptr addrspace(1)> %a, <2 x ptr addrspace(1)> %d, <2 x i32> <i32 2, i32 2>
  %lane.base = extractelement <2 x ptr addrspace(1)> %r.base, i32 %index, !is_base_value !0
  %lane = extractelement <2 x ptr addrspace(1)> %r, i32 %index
  ret ptr addrspace(1) %lane.base
}
!0 = !{}
