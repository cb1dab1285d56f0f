define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b, <2 x ptr addrspace(1)> %other) {
  %first = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %a, i32 0
  %both = insertelement <2 x ptr addrspace(1)> %first, ptr addrspace(1) %b, i32 1
  %inside = getelementptr i8, <2 x ptr addrspace(1)> %both, i64 8
  %mixed = shufflevector <2 x ptr addrspace(1)> %other, <2 x ptr addrspace(1)> %inside, <2 x i32> <i32 3, i32 1>
  %lane = extractelement <2 x ptr addrspace(1)> %mixed, i32 0
  ret ptr addrspace(1) %b
}
