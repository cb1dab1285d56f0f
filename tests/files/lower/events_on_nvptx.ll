; passes: lower-generic-pointers
; llvm: 15-
; has: declare ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event\(ptr addrspace\(3\), ptr addrspace\(1\), i64, ptr\)
; has: %second = call ptr @_Z21async\w+\(ptr addrspace\(3\) %tile, ptr addrspace\(1\) %in, i64 8, ptr %\w+\)
; has: call void @_Z17wait_group_eventsiP9ocl_event\(i32 1, ptr %events\)
; llc: -mcpu=sm_70
target triple = "nvptx64-nvidia-cuda"
declare ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare void @_Z17wait_group_eventsiP9ocl_event(i32, ptr)
define ptx_kernel void @k(ptr addrspace(1) %in, ptr addrspace(3) %tile) {
  %events = alloca ptr
  %first = call ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3) %tile, ptr addrspace(1) %in, i64 4, ptr null)
  %second = call ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3) %tile, ptr addrspace(1) %in, i64 8, ptr %first)
  store ptr %second, ptr %events
  call void @_Z17wait_group_eventsiP9ocl_event(i32 1, ptr %events)
  ret void
}
