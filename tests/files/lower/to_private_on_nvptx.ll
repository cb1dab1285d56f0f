; passes: lower-generic-pointers
; llvm: 17-
; lacks: __to_private|call .*isspacep
target triple = "nvptx64-nvidia-cuda"
declare ptr @__to_private(ptr)
define ptx_kernel void @k(ptr addrspace(1) %out, i1 %c) {
  %own = alloca i32
  %global = addrspacecast ptr addrspace(1) %out to ptr
  %p = select i1 %c, ptr %own, ptr %global
  %private = call ptr @__to_private(ptr %p)
  %is_private = icmp ne ptr %private, null
  store i1 %is_private, ptr addrspace(1) %out
  ret void
}
