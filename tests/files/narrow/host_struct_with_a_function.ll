; The host's struct holds the address of a device function, and the kernel asks which one it is.
; passes: narrow-addrspaces
; llvm: 17-
; has: icmp eq ptr %\S+ @relu
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@for_the_host = addrspace(1) global ptr @relu
define void @relu() {
  ret void
}
define ptx_kernel void @k(ptr byval({ ptr }) %s, ptr addrspace(1) %out) {
  %f = load ptr, ptr %s
  %is_relu = icmp eq ptr %f, @relu
  store i1 %is_relu, ptr addrspace(1) %out
  ret void
}
