; passes: move-params<to=4;kernels;byref>,move-params<to=1;kernels>
; llvm: 15-
target datalayout = "A5"
define amdgpu_kernel void @by_convention(ptr byref(i64) %arguments, ptr %out) {
  ret void
}
define void @by_metadata(ptr %out) {
  ret void
}
define void @helper(ptr %p) {
  ret void
}
!air.kernel = !{!0}
!0 = !{ptr @by_metadata}
