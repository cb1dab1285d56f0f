target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
define internal void @clear(i64 %address) {
  %sum = add i64 %address, 8
  %1 = inttoptr i64 %sum to ptr
  %cell = addrspacecast ptr %1 to ptr addrspace(3)
  store float 0.000000e+00, ptr addrspace(3) %cell, align 4
  ret void
}
define i1 @far(ptr addrspace(3) %tile, ptr %other) {
  %generic = addrspacecast ptr addrspace(3) %tile to ptr
  %address = ptrtoint ptr %generic to i64
  call void @clear(i64 %address)
  %sum = add i64 %address, 4294967296
  %far = inttoptr i64 %sum to ptr
  %same = icmp eq ptr %far, %generic
  ret i1 %same
}
