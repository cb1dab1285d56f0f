; The program reads the values too, so they have to hold tags.
; passes: lower-generic-pointers
; llvm: 15-
; refuse: may reach code that knows of no tags
target triple = "nvptx64-nvidia-cuda"
@format = private addrspace(1) constant [3 x i8] c"%p\00"
declare i32 @vprintf(ptr, ptr)
define ptx_kernel void @k(ptr addrspace(3) %given) {
  %values = alloca ptr
  %printed = addrspacecast ptr addrspace(3) %given to ptr
  store ptr %printed, ptr %values
  %count = call i32 @vprintf(ptr addrspacecast (ptr addrspace(1) @format to ptr), ptr %values)
  %again = load volatile ptr, ptr %values
  ret void
}
