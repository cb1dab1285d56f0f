target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global i32 undef
define internal void @note(ptr addrspace(3) %p, ptr addrspace(1) %out) {
  store volatile i1 true, ptr addrspace(1) %out, align 1
  store volatile i1 false, ptr addrspace(1) %out, align 1
  ret void
}
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(5) %maybe_null) {
  call void @note(ptr addrspace(3) @tile, ptr addrspace(1) %out)
  call void @note.as1(ptr addrspace(1) %out, ptr addrspace(1) %out)
  call void @note.as5(ptr addrspace(5) %maybe_null, ptr addrspace(1) %out)
  store volatile i1 false, ptr addrspace(1) %out, align 1
  ret void
}
define internal void @note.as1(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  store volatile i1 false, ptr addrspace(1) %out, align 1
  store volatile i1 false, ptr addrspace(1) %out, align 1
  ret void
}
define internal void @note.as5(ptr addrspace(5) %p, ptr addrspace(1) %out) {
  store volatile i1 false, ptr addrspace(1) %out, align 1
  %1 = icmp ne ptr addrspace(5) %p, addrspacecast (ptr null to ptr addrspace(5))
  store volatile i1 %1, ptr addrspace(1) %out, align 1
  ret void
}
