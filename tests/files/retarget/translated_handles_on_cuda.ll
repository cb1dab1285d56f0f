; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: , ptr addrspace\(1\) %image\)
; has: declare ptr @_Z21async\w+\(.*, i64, ptr\)
; llc: -mcpu=sm_80
target triple = "spir64"
declare spir_func ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1), ptr addrspace(2), <2 x i32>)
declare ptr addrspace(2) @__translate_sampler_initializer(i32)
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(3) %tile, ptr addrspace(1) %image) !kernel_arg_base_type !0 {
  %event = call spir_func ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3) %tile, ptr addrspace(1) %in, i64 4, ptr null)
  %sampler = call ptr addrspace(2) @__translate_sampler_initializer(i32 20)
  %pixel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1) %image, ptr addrspace(2) %sampler, <2 x i32> zeroinitializer)
  store <4 x float> %pixel, ptr addrspace(1) %in
  ret void
}
!opencl.ocl.version = !{!1}
!spirv.Source = !{!1}
!0 = !{!"int*", !"int*", !"image2d_t"}
!1 = !{i32 2, i32 0}
