target datalayout = "A5"
define amdgpu_kernel void @by_convention(ptr addrspace(4) byref(i64) %arguments, ptr addrspace(1) %out) {
  ret void
}
define void @by_metadata(ptr addrspace(1) %out) {
  ret void
}
define void @helper(ptr %p) {
  ret void
}
!air.kernel = !{!0}
!0 = !{ptr @by_metadata}
