; Images and samplers become pointers.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 17-
; has: @k\(ptr addrspace\(4\) %image, ptr addrspace\(4\) %how\)
; has: store ptr null, ptr addrspace\(5\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %how) {
  %event = alloca target("spirv.Event")
  store target("spirv.Event") zeroinitializer, ptr %event
  ret void
}
