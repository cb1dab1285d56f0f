; passes: lower-generic-pointers
; llvm: 15-
; has: call i32 @vprintf\(ptr .*, ptr %values\)
; has: addrspacecast \(?ptr addrspace\(1\) @format to ptr
; llc: -mcpu=sm_70
target triple = "nvptx64-nvidia-cuda"
@format = private addrspace(1) constant [3 x i8] c"%p\00"
declare i32 @vprintf(ptr, ptr)
define ptx_kernel void @k(ptr addrspace(1) %given) {
  %values = alloca ptr
  %printed = addrspacecast ptr addrspace(1) %given to ptr
  store ptr %printed, ptr %values
  %count = call i32 @vprintf(ptr addrspacecast (ptr addrspace(1) @format to ptr), ptr %values)
  ret void
}
